"""The headings of columns, and the labels of the lines below a table, in English and Vietnamese."""

import re
from enum import Enum, auto

from service.formats.answers.names import unaccented
from service.formats.answers.numbers import NUMBER


class Column(Enum):
    STEP = auto()
    STATE = auto()
    STATE_OR_STEP = auto()
    """TT: "trạng thái", or "thứ tự" if another column has the states."""
    SUCCESSORS = auto()
    FRONTIER = auto()
    CLOSED = auto()
    BOUND = auto()
    COST = auto()
    G = auto()
    H = auto()
    F = auto()
    NOTE = auto()
    EVENT = auto()
    PLAYER = auto()
    ALPHA = auto()
    BETA = auto()
    VALUE = auto()
    MOVERS_VALUE = auto()
    REDUCTION = auto()
    REVISED = auto()


# Each is matched against the whole heading: lower case, no accents, nothing in brackets. The first match wins.
_HEADINGS = {
    Column.STEP: r"#|no|n°|steps?|iter(ation)?|round|stt|so tt|thu tu|buoc( lap| thu)?|lan( lap)?|vong( lap)?",
    Column.STATE_OR_STEP: r"tt",
    Column.CLOSED: r"((danh sach|ds|tap|list) )?(closed?|dong|explored|visited|reached|da (xet|duyet|tham))"
    r"( list| set)?|(expanded|extended) (list|set|nodes|states)",
    Column.FRONTIER: r"((danh sach|ds|tap|list) )?(l|q|open|mo)( list| set)?|danh sach|list|frontier|fringe|agenda|bien"
    r"|(priority )?queue|stack|hang doi( uu tien)?( [lq])?|ngan xep( [ls])?|nodes list",
    Column.SUCCESSORS: r"ttk|l1|danh sach l1|v|(cac )?((trang thai|tt|dinh|nut) )?(ke( tiep)?|con)( v| voi u)?"
    r"|(successors?|child(ren)?|neighbou?rs?|adjacent|generated)( nodes?| states?)?|next states"
    r"|ke cua u|γ|push(ed)?|enqueued",
    Column.STATE: r"u|x|n|(phat trien|xet|duyet|chon|lay ra)( (tt|trang thai|dinh|nut))?( u)?"
    r"|(trang thai|tt|dinh|nut)( (duoc|dang))?( (phat trien|xet|duyet|chon|hien tai|lay ra))?( [unx])?"
    r"|(expand(ed|ing)?|current|selected|chosen|taken|pop(ped)?|removed|dequeued|visit(ing)?)( (node|state|vertex))?"
    r"|(node|state|vertex)( (expanded|taken|visited|selected|to expand))?",
    Column.BOUND: r"d|((depth|f|cost|upper) )?(bound|limit)|threshold|cutoff|can( tren)?|nguong|gioi han( do sau)?",
    Column.COST: r"k|c|w|edge cost|step cost",
    Column.G: r"g|path cost",
    Column.H: r"h|heuristic",
    Column.F: r"f|g ?\+ ?h",
    Column.NOTE: r"notes?|remarks?|comments?|ghi chu|giai thich",
    Column.EVENT: r"event|viec",
    Column.PLAYER: r"player|luot",
    Column.ALPHA: r"α|alpha",
    Column.BETA: r"β|beta",
    Column.VALUE: r"value|gia tri",
    Column.MOVERS_VALUE: r"value for the mover|gia tri theo ben di",
    Column.REDUCTION: r"reductions?|(cac )?phep quy",
    Column.REVISED: r"revised costs.*|chi phi moi.*",
}
_PATTERNS = {column: re.compile(pattern) for column, pattern in _HEADINGS.items()}
# For a heading that is none of those, a word in it decides.
_TELLING_WORDS = {
    Column.NOTE: r"parents?|father|cha|path|duong di|depth|do sau|size|length|kich thuoc",
    Column.CLOSED: r"closed|explored|tap dong|da (xet|duyet|tham)",
    Column.FRONTIER: r"frontier|fringe|open|queue|stack|(danh sach|ds) l|tap (mo|bien)|hang doi|ngan xep",
    Column.SUCCESSORS: r"successors|children|neighbou?rs|(new|added) (nodes|states)|(thai|tt|dinh|nut) ke",
    Column.STATE: r"expand(ed)?|current|phat trien|mo rong|dang xet",
}
_TELLING = {column: re.compile(rf"\b({words})\b") for column, words in _TELLING_WORDS.items()}
_FEW_WORDS = re.compile(r"[a-z]+( [a-z]+){0,6}")
_ASIDE = re.compile(r"\([^()]*\)|=.*|[*_`$:.']")

_LABELS = {
    "path": r"((the|so|vay) )?(((solution|final|shortest) )?path( found)?|duong di( tim duoc| ngan nhat)?)( is| la)?",
    "cost": r"((total|path) )?cost|(tong )?chi phi|do dai( duong di)?",
    "value": r"(root |minimax )?value|gia tri",
    "best_move": r"best move|nuoc di tot nhat",
    "evaluated": r"evaluated|cac la duoc danh gia",
    "pruned": r"pruned|bi cat",
    "solution": r"solution|loi giai",
}
_COST_BEHIND = re.compile(
    r"[,;.]? ?[ (](?:(?:with|với|có) )?(?:(?:total|tổng) )?(?:cost|chi phí|độ dài)(?: là| is)?"
    rf"[ :=]{{1,3}}({NUMBER})[). ]*$",
    re.IGNORECASE,
)
_OUTCOMES = {
    "cutoff": r"no solution lies within the depth limit|khong co loi giai trong gioi han",
    "no_solution": r"(there is )?no (solution|path)|khong co (loi giai|duong di)",
    "stuck": r"the search is stuck|tim kiem bi ket",
}


def _plain(text: str) -> str:
    return " ".join(_ASIDE.sub(" ", unaccented(text[:200])).replace("-", " ").split())


def column_of(heading: str) -> Column | None:
    text = "successors" if heading in ("B(n)", "B(u)") else _plain(heading)
    exact = next((column for column, pattern in _PATTERNS.items() if pattern.fullmatch(text)), None)
    if exact or not _FEW_WORDS.fullmatch(text):
        return exact
    return next((column for column, words in _TELLING.items() if words.search(text)), None)


def conclusions_of(line: str) -> dict[str, str]:
    """The fields of an answer and their texts, from a line such as "Path: A → D → B, cost 19"."""
    if (found := _conclusion_of(line)) is None:
        return {}
    field, text = found
    cost = _COST_BEHIND.search(text) if field in ("path", "solution") else None
    return {field: text[: cost.start()], "cost": cost[1]} if cost else {field: text}


def _conclusion_of(sentence: str) -> tuple[str, str] | None:
    label, *rest = re.split(r"[:=]", sentence.lstrip("=>→⇒- "), maxsplit=1)
    for field, pattern in _LABELS.items():
        if rest and re.fullmatch(pattern, _plain(label)):
            return field, rest[0].strip().removeprefix("** ")
    return next((("outcome", name) for name, pattern in _OUTCOMES.items() if re.match(pattern, _plain(sentence))), None)
