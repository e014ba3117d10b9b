"""The GENIA treebank's XML."""

from lxml import etree

from domainsim.io.builder import Builder, Frame
from domainsim.io.formats.markup import parse_xml
from domainsim.io.formats.treebank import Tree
from domainsim.io.options import Reading
from domainsim.io.text import TextFile

_PENN_TAGS = {
    "PERIOD": ".", "COMMA": ",", "COLON": ":", "LRB": "-LRB-", "RRB": "-RRB-",
    "LQT": "``", "RQT": "''", "PRPP": "PRP$", "WPP": "WP$",
}  # fmt: skip


def detect(file: TextFile) -> bool:
    return file.head[0].startswith("<") and "<sentence" in file.text and "<tok cat=" in file.text


def read(file: TextFile, out: Builder, options: Reading) -> None:
    out.frame = Frame(".xml", "<Annotation>\n", "</Annotation>\n")
    out.start_document(file.stem, "genia")
    for sentence in parse_xml(file).iter("sentence"):
        tree = Tree(file)
        for event, node in etree.iterwalk(sentence, ("start", "end"), tag=("cons", "tok")):
            if event == "end":
                if node.tag == "cons":
                    tree.close()
            elif node.tag == "cons":
                tree.open(node.get("cat", "X"))
            elif tag := node.get("cat", "").strip():
                tree.leaf(_PENN_TAGS.get(tag, tag), node.text or "")
            else:
                out.skip("token", "without a tag", file.name, node.sourceline)
        source = etree.tostring(sentence, encoding=str, with_tail=False) if out.verbatim else ""
        tree.finish(out, f"{source}\n", sentence.sourceline)
