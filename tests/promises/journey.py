"""A use of every route, for `record` to write down. The tests replay the record and never run this."""

GRAPH = {
    "kind": "graph",
    "directed": True,
    "edges": [["S", "A", 1], ["S", "Huế", 0.5], ["S", "G", 9], ["A", "G", 2], ["Huế", "A", 0.25]],
    "heuristic": {"S": 2, "A": 2, "Huế": 2},
    "start": "S",
    "goal": "G",
}
TREE = {"kind": "game_tree", "tree": [[3, 12, 8], [2, 4, 6], [14, 5, 2]]}
EXAMPLES = (
    *("list-l-astar", "list-l-branch-and-bound", "iterative-deepening", "jugs-4-7", "river-crossing", "maze"),
    *("wolf-goat-cabbage", "alpha-beta", "chance-nodes", "oracle", "and-or", "ao-star"),
)
FAR_OFF = "2999-01-01T00:00:00+07:00"


def solve(call):
    """Returns the addresses of what it has stored."""
    for catalogue in ("algorithms", "conventions", "examples"):
        call("GET", f"/{catalogue}")
    requests = [
        {"problem": GRAPH, "algorithm": "A*", "rules": {"ties": "name"}, "limits": {"max_steps": 50}},
        {"problem": GRAPH, "algorithm": "beam", "options": {"beam_width": 1}},
        {"problem": GRAPH, "algorithm": "ida_star"},
        {"problem": GRAPH},
        {"problem": {"kind": "hanoi", "disks": 2}, "algorithm": "bfs", "trace": False},
        {"problem": {"kind": "sliding_tiles", "start": [[1, 2], [0, 3]]}, "algorithm": "astar"},
        {"problem": {"kind": "tic_tac_toe", "board": ["XO.", "XO.", "OX."]}, "algorithm": "minimax"},
        {"problem": {"kind": "nim", "heaps": [1, 2]}},
        {"problem": {"kind": "connect_four", "moves": "44"}, "options": {"depth_limit": 2}},
        *(call("GET", f"/examples/{name}") for name in EXAMPLES),
    ]
    runs = [f"/runs/{call('POST', '/runs', request)['id']}" for request in requests]
    call("POST", "/runs", {"problem": GRAPH, "store": False})
    call("POST", "/runs", {"problem": GRAPH | {"start": "s"}}, status=422)
    call("POST", f"{runs[0]}/cancel")
    for format in ("text", "markdown", "csv", "latex", "html", "jsonl", "posthoc", "dot"):
        call("GET", f"{runs[0]}/trace?format={format}&lang=vi")
    call("DELETE", f"/runs/{call('POST', '/runs', {'problem': GRAPH})['id']}")

    problem = call("POST", "/problems", GRAPH)["id"]
    call("POST", "/runs", {"problem_id": problem, "start": "A", "store": False})
    call("POST", f"/problems/{problem}/paths", {"pairs": [["S", "G"], ["G", "S"]]})
    call("DELETE", f"/problems/{call('POST', '/problems', TREE)['id']}")

    call("POST", "/imports?start=A&goal=C", "A B 1\nB C 2\n")
    call("POST", "/drawings?format=dot", {"problem": GRAPH})
    call("POST", "/state-spaces", {"problem": {"kind": "river_crossing", "merchants": 1, "robbers": 1}})
    call("POST", "/heuristic-checks", {"problem": GRAPH | {"heuristic": {"S": 9, "A": 2, "Huế": 2}}})
    call("POST", "/comparisons", {"problem": GRAPH, "algorithms": ["bfs", "astar"]})
    call("POST", "/generated-problems", {"algorithm": "astar", "seed": 1})
    parts = [run + part for run in runs for part in ("", "/steps?limit=12", "/request")]
    return ["/runs", *parts, "/problems", f"/problems/{problem}"]


def grade(call):
    exercise = {"problem": GRAPH, "algorithm": "uniform_cost"}
    requests = [
        exercise | {"answer": {"order": "S, G", "cost": 9}},
        exercise | {"answer": {"table": "State | Frontier\nS | A1, G9, Huế0.5"}, "convention": "detect", "lang": "vi"},
        {"problem": GRAPH, "algorithm": "any", "answer": {"path": ["S", "G"]}, "require_cheapest": True},
        {"problem": TREE, "algorithm": "alpha_beta", "answer": {"value": 3, "pruned": [], "values": {"1": 3}}},
    ]
    grades = [f"/grades/{call('POST', '/grades', request)['id']}" for request in requests]
    call("POST", "/grades", exercise | {"answer": {"order": ["S"]}, "partial": True, "store": False})
    several = call("POST", "/grades", exercise | {"answers": [{"cost": 2.75}, {"cost": 3}]})
    call("DELETE", f"/grades/{several['grades'][0]['id']}")
    return grades


def teach(call):
    course = call("POST", "/classes", {"name": "AI"})["id"]
    call("PATCH", f"/classes/{course}", {"name": "Trí tuệ nhân tạo"})
    listed = "MSSV,Họ và tên,Email\n0071,Nguyễn Văn An,a@example.edu\n0072,Nguyễn Văn An,b@example.edu\n0073,Lê Hà,\n"
    first, second, third = call("POST", f"/classes/{course}/students", listed)["students"]
    call("PATCH", f"/students/{first['id']}", {"section": "1"})
    call("POST", f"/students/{second['id']}/token")
    call("DELETE", f"/students/{third['id']}")

    exercises = [
        {"title": "UCS", "problem": GRAPH, "algorithm": "uniform_cost", "ask": ["order", "cost"], "weight": 2},
        {"title": "Why", "question": "Why must h not overestimate?"},
        {"title": "Own", "generate": {}, "algorithm": "bfs"},
    ]
    homework = {"class_id": course, "title": "Search", "due": FAR_OFF, "attempts": 2, "feedback": "full"}
    assignment = call("POST", "/assignments", homework | {"exercises": exercises})
    address, (table, question, _) = f"/assignments/{assignment['id']}", assignment["exercises"]
    call("POST", f"{address}/prepare")
    for student in (first, second):
        call("POST", f"{address}/extensions", {"student_id": student["id"], "due": FAR_OFF.replace("01T", "09T")})
    call("DELETE", f"{address}/extensions/{second['id']}")

    token = first["token"]
    marked = call("POST", f"/my/exercises/{table['id']}/submissions", {"answer": {"order": "S G", "cost": 9}}, token)
    written = call("POST", f"/my/exercises/{question['id']}/submissions", {"answer": "Or A* stops too soon."}, token)
    call("POST", f"/my/submissions/{marked['id']}/appeal", {"message": "G was on the frontier."}, token)
    call("PATCH", f"/submissions/{marked['id']}", {"score": 0.5, "reason": "The method is clear."})
    call("PATCH", f"/submissions/{written['id']}", {"score": 1})
    call("GET", f"{address}/answer-sheets")
    call("POST", f"{address}/answer-sheets", "MSSV,1: order,1: cost\n0072,S Huế A G,2.75\n0099,S,1\n")
    call("PATCH", address, {"exercises": [{"id": table["id"], "strict_ties": True}]})
    call("POST", f"{address}/regrade", {})
    for part in ("sheets", *(f"gradebook?format={format}" for format in ("csv", "canvas", "moodle", "xlsx"))):
        call("GET", f"{address}/{part}")

    spare = call("POST", "/assignments", homework | {"exercises": exercises[1:2]})
    call("DELETE", f"/assignments/{spare['id']}")
    call("DELETE", f"/classes/{call('POST', '/classes', {'name': 'Spare'})['id']}")

    teachers = ["/classes", f"/classes/{course}", f"/classes/{course}/students", "/assignments", address]
    teachers += [f"{address}/{part}" for part in ("submissions", "report", "gradebook?format=json")]
    teachers += [f"/submissions/{each['id']}" for each in (marked, written)]
    students = ["/my/assignments", f"/my{address}", f"/my/submissions/{marked['id']}"]
    return teachers, students, token


def take(call, read):
    """`call` makes a request; `read` makes one whose reply shows what has been stored."""
    stored = solve(call) + grade(call)
    teachers, students, token = teach(call)
    for address in stored + teachers:
        read(address)
    for address in students:
        read(address, token)
