import pytest

TWO_PLY = {"kind": "game_tree", "tree": [[3, 12, 8], [2, 4, 6], [14, 5, 2]]}
COUNTER = {"kind": "custom", "variables": {"a": 2}, "goal": "a == 3"}


def tree(written, **fields):
    return {"kind": "game_tree", "tree": written, **fields}


def dice(*children):
    return {"type": "chance", "children": list(children)}


def counter(change, **fields):
    return COUNTER | {"actions": [{"name": "step", "set": {"a": change}, **fields}]}


def test_the_steps_of_alpha_beta_show_windows_and_cuts(api):
    steps = api.steps(api.run(tree([[5, 6], [4, 9]]), "alpha_beta"))
    assert [(s["type"], s["node"], s.get("value"), s["alpha"], s["beta"]) for s in steps[8:]] == [
        ("enter", "2", None, 5, "inf"),
        ("evaluate", "2.1", 4, 5, "inf"),
        ("update", "2", 4, 5, 4),
        ("cutoff", "2", 4, 5, 4),
        ("return", "2", 4, 5, 4),
        ("update", "root", 5, 5, "inf"),
        ("return", "root", 5, 5, "inf"),
    ]
    assert steps[11]["pruned"] == ["2.2"]
    assert steps[11]["note"] == "Prune 2.2: node 2 is worth at most 4, and MAX is already sure of α = 5 elsewhere."


def test_each_root_move_has_its_value_or_a_bound(api):
    moves = api.run(TWO_PLY, "alpha_beta")["result"]["moves"]
    assert [(move["value"], move["bound"]) for move in moves] == [(3, "exact"), (2, "at_most"), (2, "exact")]


def test_a_value_is_also_given_exactly(api):
    assert api.run(tree(dice(1, 0, 0)), "minimax")["result"]["value_exact"] == "1/3"


def test_unknown_leaves_give_a_range(api):
    result = api.run(tree([[5, 6], ["?", 9]]), "alpha_beta")["result"]
    assert (result["outcome"], result["value"], result["range"], result["needed"]) == (
        "undetermined",
        None,
        [5, 9],
        "2.1",
    )


def test_an_untraced_run_lists_no_leaves(api):
    result = api.run(TWO_PLY, "alpha_beta", trace=False)["result"]
    assert (result["value"], result["evaluated"], result["pruned"]) == (3, None, None)


def test_a_client_plays_a_whole_game_against_the_engine(api):
    result = api.run({"kind": "tic_tac_toe", "play": ["1,2"]}, store=False)["result"]
    while not result["next_position"]["winner"]:
        turn = api.run(result["next_problem"], store=False, options={"depth_limit": 0})["result"]
        result = api.run(result["next_problem"] | {"play": turn["legal_moves"][:1]}, store=False)["result"]
    end = api.run(result["next_problem"], store=False)["result"]
    assert (end["value"], end["best_move"], end["legal_moves"], end["plies_to_end"]) == (-1, None, [], 0)
    assert end["position"]["winner"] == "min"


def test_chess_counts_material_by_the_given_values(api):
    pytest.importorskip("chess")
    problem = {"kind": "chess", "fen": "4k3/8/8/r2Q2n1/8/8/8/7K w - - 0 1", "piece_values": {"knight": 6.5}}
    result = api.run(problem, "minimax", options={"depth_limit": 1})["result"]
    assert (result["best_move"], result["value"], result["proven"]) == ("d5g5", 0.004, False)
    assert result["next_problem"]["piece_values"] == {"knight": 6.5}
    for fields, words in [({}, "depth_limit"), ({"fen": "8/8/8/8/8/8/8/K7 w - - 0 1"}, "impossible")]:
        assert words in api.post("/runs", {"problem": problem | fields}).json["detail"]


def test_ao_star_shows_revised_costs_and_marks(api):
    run = api.post("/runs", api.get("/examples/ao-star").json).json
    second = api.steps(run)[1]
    assert (second["type"], second["state"]) == ("expand", "B")
    assert [(each["state"], each["cost"], each["marked"]) for each in second["revised"]] == [
        ("A", 5, ["C", "D"]),
        ("B", 6, ["A"]),
    ]
    assert [each["from"] for each in run["result"]["solution"]] == ["A", "C", "D"]


def test_and_or_searches_warn_when_they_may_miss_the_cheapest(api):
    problem = api.get("/examples/ao-star").json["problem"]
    assert [each["code"] for each in api.run(problem, "and_or")["warnings"]] == ["not_cheapest"]
    problem["heuristic"]["D"] = 50
    codes = [each["code"] for each in api.run(problem, "ao_star")["warnings"]]
    assert codes == ["inadmissible_heuristic", "not_cheapest"]


@pytest.mark.parametrize(
    ("problem", "pointer", "words"),
    [
        ({"kind": "tic_tac_toe", "board": ["XX.", "...", "..."]}, "/board", "impossible"),
        ({"kind": "tic_tac_toe", "board": ["XXX", "OOO", "..."]}, "/board", "impossible"),
        ({"kind": "tic_tac_toe", "play": ["2,2", "2,2"]}, "/play/1", "not legal"),
        ({"kind": "connect_four", "moves": "1111111"}, "/moves", "Move 7"),
        ({"kind": "connect_four", "moves": "12121212"}, "/moves", "over"),
        ({"kind": "sliding_tiles", "start": [[1, 1], [2, 0]]}, "/start", "lacks 3"),
        ({"kind": "sliding_tiles", "start": [[1, 2], [0]]}, "/start/1", "rectangle"),
        ({"kind": "grid", "rows": ["S#"], "goal": [1, 0]}, "/goal", "blocked"),
        ({"kind": "grid", "rows": ["S."]}, "/goal", "no 'G'"),
        (tree([1, dice({"value": 1, "p": 0.5}, {"value": 2, "p": 0.4})]), "/tree/1", "sum to 0.9"),
        (tree(dice({"value": 1, "p": 1}, 2)), "/tree/children/1", "every outcome"),
        (tree([{"value": 1, "p": 1}]), "/tree/0/p", "chance"),
        (tree([[1], []]), "/tree/1", "children or a value"),
        (tree([{"childs": [1]}]), "/tree/0", "Did you mean 'children'"),
        (tree([{"name": "A", "value": 1}, {"name": "A", "value": 2}]), "/tree/1", "Two nodes"),
        (tree([1, 5], value_bounds=[0, 2]), "/tree/1", "outside"),
        (tree(["1/0"]), "/tree/0", "number"),
        (counter("aa + 1"), "/actions/0/set/a", "Unknown name 'aa'"),
        (counter("a // (a - 2)"), "/actions/0/set/a", "divides by zero when a = 2"),
        (counter("a / 4"), "/actions/0/set/a", "whole"),
        (counter("a + 1", cost="-a"), "/actions/0/cost", "negative"),
        (counter("a * a"), "/actions/0/set/a", "64 bits"),
        ({"kind": "hanoi", "disks": 10**9}, "/disks", "64"),
        ({"kind": "nim", "heaps": [10**9]}, "/heaps", "1,000"),
        ({"kind": "and_or_graph", "reductions": [{"from": "A"}]}, "/reductions/0/to", "required"),
    ],
)
def test_a_wrong_problem_is_refused_where_it_is_wrong(shared_api, problem, pointer, words):
    reply = shared_api.post("/runs", {"problem": problem})
    assert reply.status_code == 422
    assert reply.json["errors"][0]["pointer"] == f"/problem{pointer}"
    assert words in reply.json["detail"]


@pytest.mark.parametrize(
    ("options", "pointer"),
    [
        ({"opponent": {"1": "1.1"}}, "/options/opponent"),
        ({"opponent": {"1": "2.1"}}, "/options/opponent/1"),
        ({"opponent": {"7": "7.1"}}, "/options/opponent/7"),
        ({"opponent": "greedy"}, "/options/opponent"),
        ({"depth_limit": 1}, "/problem/tree/0"),
    ],
)
def test_an_option_that_does_not_fit_the_tree_is_refused(shared_api, options, pointer):
    reply = shared_api.post("/runs", {"problem": TWO_PLY, "algorithm": "oracle_minimax", "options": options})
    assert (reply.status_code, reply.json["errors"][0]["pointer"]) == (422, pointer)


def test_a_tree_nested_without_end_is_refused(api):
    body = '{"problem": {"kind": "game_tree", "tree": ' + "[" * 100_000 + "1" + "]" * 100_000 + "}}"
    assert api.post("/runs", body).status_code in (400, 413, 422)


def test_beside_a_proven_win_no_move_is_called_exact_on_an_estimate(api):
    result = api.run({"kind": "tic_tac_toe", "board": ["XX.", "OO.", "..."]}, "minimax", options={"depth_limit": 1})
    moves = {each["move"]: (each["bound"], each["range"]) for each in result["result"]["moves"]}
    assert moves.pop("1,3") == ("exact", [1, 1])
    assert list(moves.values()) == [("at_most", [-1, 1])] * 4
