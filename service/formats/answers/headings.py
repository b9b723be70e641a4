"""The headings of columns, and the labels of the lines below a table, in English and Vietnamese."""

import re
from enum import Enum, auto

from service.formats.answers.names import unaccented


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
    Column.CLOSED: r"((danh sach|ds|tap|list) )?(closed?|dong|explored|visited|reached|da (xet|duyet|tham))( list| set)?"
    r"|expanded (list|set|nodes|states)",
    Column.FRONTIER: r"((danh sach|ds|tap|list) )?(l|q|open|mo)( list| set)?|danh sach|list|frontier|fringe|agenda|bien"
    r"|(priority )?queue|stack|hang doi( uu tien)?( [lq])?|ngan xep( [ls])?|nodes list",
    Column.SUCCESSORS: r"ttk|l1|danh sach l1|v|(cac )?((trang thai|tt|dinh|nut) )?(ke( tiep)?|con)( v| voi u)?|ke cua u"
    r"|(successors?|child(ren)?|neighbou?rs?|adjacent|generated)( nodes?| states?)?|next states",
    Column.STATE: r"u|x|n|(phat trien|xet|duyet|chon|lay ra)( (tt|trang thai|dinh|nut))?( u)?"
    r"|(trang thai|tt|dinh|nut)( (duoc|dang))?( (phat trien|xet|duyet|chon|hien tai|lay ra))?( [unx])?"
    r"|(expand(ed|ing)?|current|selected|chosen|taken|popped|removed|dequeued|visit(ing)?)( (node|state|vertex))?"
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
_ASIDE = re.compile(r"\([^()]*\)|=.*|[*_`$:.']")

_LABELS = {
    "path": r"((solution|final) )?path( found)?|duong di( tim duoc)?",
    "cost": r"((total|path) )?cost|(tong )?chi phi|do dai( duong di)?",
    "value": r"(root |minimax )?value|gia tri",
    "best_move": r"best move|nuoc di tot nhat",
    "evaluated": r"evaluated|cac la duoc danh gia",
    "pruned": r"pruned|bi cat",
    "solution": r"solution|loi giai",
}
_OUTCOMES = {
    "cutoff": r"no solution lies within the depth limit|khong co loi giai trong gioi han",
    "no_solution": r"(there is )?no (solution|path)|khong co (loi giai|duong di)",
    "stuck": r"the search is stuck|tim kiem bi ket",
}


def _plain(text: str) -> str:
    return " ".join(_ASIDE.sub(" ", unaccented(text[:200])).replace("-", " ").split())


def column_of(heading: str) -> Column | None:
    text = _plain(heading)
    return next((column for column, pattern in _PATTERNS.items() if pattern.fullmatch(text)), None)


def conclusion_of(sentence: str) -> tuple[str, str] | None:
    """The field of an answer and its text, from a line such as "Path: A → D → B"."""
    label, *rest = re.split(r"[:=]", sentence, maxsplit=1)
    for field, pattern in _LABELS.items():
        if rest and re.fullmatch(pattern, _plain(label)):
            return field, rest[0].strip().removeprefix("** ")
    return next((("outcome", name) for name, pattern in _OUTCOMES.items() if re.match(pattern, _plain(sentence))), None)
