"""Reads the text of a Word, OpenDocument, RTF or HTML file, line by line and indented as the pupil saw it.

The content tells the format, since TextEdit saves RTF under any name. Editors turn a tab at the start of a line into a
paragraph's indent, so each reader turns that back into spaces.
"""

import html
import re
import zipfile
from collections.abc import Iterator
from io import BytesIO
from typing import Any, NamedTuple
from xml.etree import ElementTree

from mastermind_kurs.language import tr
from mastermind_kurs.source.notebooks import Unreadable, unix_lines

from .text import text_of

MOST_MARKUP = 8 * 2**20  # bytes without the pictures. A thousand lines of coloured code have half of that.
_PICTURE = "\ufffc"  # stands in the text where one was
# A step of indentation is four spaces: 1.25 cm or half an inch in a word processor, and 40 pixels in a browser.
_SPACES_IN = {"": 1 / 178, "cm": 3.2, "mm": 0.32, "in": 8, "pt": 1 / 9, "px": 0.1, "em": 1.6, "rem": 1.6}
_MOST_SPACES = 200
_BLOCKS = re.compile(r"p|div|pre|li|tr|td|th|h[1-6]|blockquote|ul|ol|table|section|article")


class Document(NamedTuple):
    text: str
    has_picture: bool
    is_web_page: bool


def read_document(data: bytes) -> Document | None:
    """None if it is of none of these formats. Raises Unreadable."""
    start = data[:200].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    is_web_page = bool(
        re.match(
            rb"(?i)<(!doctype html|!--|\?xml[^>]*>\s*<(!doctype )?html|html|head|meta|body|p\b|div|pre|h\d)", start
        )
    )
    try:
        if data.startswith(b"PK\x03\x04"):
            text = _office(data)
        elif start.startswith(b"{\\rtf"):
            text = _rtf(data)
        else:
            text = _web_page(data) if is_web_page else None
    except (Unreadable, ImportError, MemoryError):
        raise
    except Exception:  # the libraries do not say what they raise for a broken file
        raise Unreadable(tr("Das Dokument ist beschädigt und lässt sich nicht öffnen.")) from None
    return None if text is None else Document(unix_lines(text.replace(_PICTURE, "")), _PICTURE in text, is_web_page)


def _within_limits(size: int) -> None:
    if size > MOST_MARKUP:
        raise Unreadable(tr("Das Dokument enthält mehr als {most} MB Text und Formatierung.", most=MOST_MARKUP >> 20))


def _spaces(*lengths: str | None) -> str:
    """As wide as these lengths together. One without a unit is in twips, as Word has them."""
    found = [match for one in lengths if (match := re.fullmatch(r"(-?\d*\.?\d+)([a-z]*)", one or ""))]
    return " " * round(min(sum(float(one[1]) * _SPACES_IN.get(one[2], 0) for one in found), _MOST_SPACES))


def _indented(text: str, spaces: str) -> str:
    return "".join(f"{spaces}{line}\n" for line in text.split("\n"))


def _office(data: bytes) -> str | None:
    with zipfile.ZipFile(BytesIO(data)) as archive:
        names = archive.namelist()
        is_word = any(name.startswith("word/") for name in names)
        if not is_word and "content.xml" not in names:
            return None
        entries = [entry for entry in archive.infolist() if entry.filename.endswith((".xml", ".rels"))]
        _within_limits(sum(entry.file_size for entry in entries))
        if any(entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for entry in entries):
            raise ValueError("other methods unpack without a bound")
        parts = {entry.filename: archive.open(entry).read(entry.file_size) for entry in entries}
    if any(b"<!ENTITY" in part.replace(b"\0", b"") for part in parts.values()):
        raise ValueError("entities swell beyond the limit, and no word processor writes them")
    return _word(parts) if is_word else _open_document(parts["content.xml"])


def _word(parts: dict[str, bytes]) -> str:
    import mammoth
    from mammoth import documents

    def text(element: Any) -> str:
        if isinstance(element, documents.Text):
            return str(element.value)
        inner = "".join(map(text, getattr(element, "children", [])))
        if isinstance(element, documents.Paragraph):
            indent = element.indent
            return _indented(inner, _spaces(indent.start, indent.first_line, f"-{indent.hanging}"))
        return {documents.Tab: "\t", documents.Break: "\n", documents.Image: _PICTURE}.get(type(element), inner)

    def keep(document: Any) -> Any:
        found.append(text(document))
        return documents.document([])

    found: list[str] = []
    with zipfile.ZipFile(measured := BytesIO(), "w") as archive:  # so the library sees only what is within the limit
        for name, part in parts.items():
            archive.writestr(name, part)
    mammoth.convert_to_html(measured, transform_document=keep, include_embedded_style_map=False)
    return found[0]


def _open_document(content: bytes) -> str:
    """Its libraries need a compiler or have no wheel, and the format is this plain."""

    def attributes(element: ElementTree.Element) -> dict[str, str]:
        return {name.rpartition("}")[2]: value for name, value in element.attrib.items()}

    def text(element: ElementTree.Element) -> str:
        tag, own = element.tag.rpartition("}")[2], attributes(element)
        if tag in ("annotation", "tracked-changes", "note", "title", "desc"):
            return ""
        if tag == "s":
            return " " * min(int(own.get("c", 1)), _MOST_SPACES)
        inner = (element.text or "") + "".join(text(child) + (child.tail or "") for child in element)
        if tag in ("p", "h"):
            style = styles.get(own.get("style-name", ""), {})
            return _indented(inner, _spaces(style.get("margin-left"), style.get("text-indent")))
        return {"tab": "\t", "line-break": "\n", "image": _PICTURE}.get(tag, inner)

    root = ElementTree.fromstring(content)
    styles = {
        attributes(style).get("name"): attributes(paragraph)
        for style in root.iterfind(".//{*}style")
        for paragraph in style.iterfind("{*}paragraph-properties")
    }
    return "".join(map(text, root.iterfind("{*}body")))


def _rtf(data: bytes) -> str:
    from striprtf.striprtf import rtf_to_text

    indents: dict[str, str] = {}

    def with_indent(control: re.Match[str]) -> str:
        """The library drops indents and pictures, so they go through it as text. An indent follows its paragraph."""
        word = control[1]
        if word == "pard":
            indents.clear()
        elif word in ("li", "fi"):
            indents[word] = control[2]
        elif word in ("par", "cell") or control[0] in ("\\\n", "\\\r"):
            return f"\x01{_spaces(*indents.values())}\x02"
        return control[0]

    data = re.sub(rb"[0-9a-fA-F]{60,}\s*", b"", data)  # pictures, and the theme
    _within_limits(len(data))
    source = data.decode("cp1252", "replace")
    text = rtf_to_text(re.sub(r"(?s)\\(?:([a-z]+)(-?\d+)? ?|.)", with_indent, source), errors="replace")
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # an emoji comes as two halves
    paragraphs = [one.partition("\x01") for one in text.split("\x02")]
    if not paragraphs[-1][1]:  # the last one needs no end
        paragraphs[-1] = paragraphs[-1][0], "", _spaces(*indents.values())
    has_picture = re.search(r"\\(pict|NeXTGraphic)\b", source)
    return "".join(_indented(line, spaces) for line, _, spaces in paragraphs) + (_PICTURE if has_picture else "")


def _web_page(data: bytes) -> str:
    from bs4 import BeautifulSoup, NavigableString, Tag

    def pieces(parent: Tag, is_verbatim: bool) -> Iterator[str]:
        for node in parent.children:
            if type(node) is NavigableString:
                # Editors write indentation as spaces, with or without `&nbsp;`. A line end is only the file's layout.
                follows_break = getattr(node.previous_sibling, "name", "") == "br"
                text = node.removeprefix("\n") if follows_break else node
                yield text if is_verbatim else re.sub(r"\n[ \t\n]*", "\x01", text)
            elif isinstance(node, Tag) and node.name not in ("head", "script", "style"):
                style = str(node.get("style", ""))
                inner = "".join(
                    pieces(node, is_verbatim or node.name == "pre" or "white-space:pre" in style.replace(" ", ""))
                )
                if _BLOCKS.fullmatch(node.name):
                    lengths = re.findall(r"(?:(?:margin|padding)-left|text-indent): *([-\w.]+)", style)
                    yield "\x02" + _indented(lines(inner), _spaces(*lengths))[:-1] + "\x02"
                else:
                    yield {"br": "\n", "img": _PICTURE}.get(node.name, inner)

    def lines(text: str) -> str:
        """\\x01 is a blank that does not count at a line's start, and \\x02 the edge of a block."""
        text = re.sub(r"\x02[\x01\x02]*", "\n", text.strip("\x01\x02"))
        return re.sub(r"(?m)^\x01+", "", text).replace("\x01", " ")

    data = re.sub(rb"base64,[\w+/=]+", b"", data)
    _within_limits(len(data))
    source = text_of(data)
    # Moodle's plain text field is put into the page as it was typed, with every `<`.
    if (typed := re.search(r"(?s)<body>(.*)</body>", source)) and not re.search(r"</\w+>|<(br|img)\b", typed[1]):
        return html.unescape(typed[1])
    return lines("".join(pieces(BeautifulSoup(source, "html.parser"), False)))
