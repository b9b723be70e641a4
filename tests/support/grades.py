"""Short ways to write a question, and to read its grade."""


def graph(edges, algorithm, h="", goal="G", directed=True, **fields):
    """`edges` as in "SA1 SB2", and `h` as in "S3 A2". The first state is the start."""
    listed = [[edge[0], edge[1], int(edge[2:] or 1)] for edge in edges.split()]
    problem = {"kind": "graph", "edges": listed, "directed": directed, "start": edges[0], "goal": goal}
    heuristic = {"heuristic": {each[0]: int(each[1:]) for each in h.split()}} if h else {}
    return {"problem": problem | heuristic, "algorithm": algorithm, **fields}


def steps(text, column="frontier"):
    """From "S: A1 B2 | A: B2 | B"."""
    rows = [row.strip().partition(":") for row in text.split("|")]
    return {"steps": [{"state": state} | ({column: listed} if colon else {}) for state, colon, listed in rows]}


def verdicts(grade):
    """A letter for each row: right, follows, wrong or missing."""
    return "".join(row["verdict"][0] for row in grade["rows"])


def diagnoses(grade, match="exact"):
    return [each["id"] for each in grade["diagnoses"] if each["match"] == match]
