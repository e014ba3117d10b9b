"""What the XML and SGML readers share."""

import re

from lxml import etree

from domainsim.io.text import TextFile

# <?xml version="1.0" encoding="utf-8"?>, which lxml refuses in text that is already decoded.
_XML_DECLARATION = re.compile(r"\A\s*<\?xml .*?\?>")


def refuse_entity_declarations(file: TextFile) -> None:
    """They can expand without bound or name other files, and no supported corpus has them."""
    if (position := file.text.find("<!ENTITY")) >= 0:
        raise file.error(
            "declares entities, and none is allowed. Expand or remove them.", file.line_at(position)
        )


def parse_xml(file: TextFile) -> etree._Element:
    refuse_entity_declarations(file)
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True)
    try:
        return etree.fromstring(_XML_DECLARATION.sub("", file.text), parser)
    except etree.XMLSyntaxError as error:
        cause = "elements nested too deep" if "depth" in error.msg else " ".join(error.msg.split()[:12])
        raise file.error(f"is not well-formed XML ({cause}). Unpack it again.", error.lineno) from None
