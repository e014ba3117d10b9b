"""What the XML and SGML readers share."""

import re

from domainsim.corpus.io.text import TextFile

# <?xml, <!DOCTYPE or <html
_PROLOGUE = re.compile(r"\s*<(\?xml|!DOCTYPE|html\b)", re.IGNORECASE)


def is_markup(file: TextFile) -> bool:
    return bool(_PROLOGUE.match(file.text))


def refuse_entity_declarations(file: TextFile) -> None:
    """They can expand without bound or name other files, and no supported corpus has them."""
    if (position := file.text.find("<!ENTITY")) >= 0:
        raise file.error(
            "declares entities, and none is allowed. Expand or remove them.", file.line_at(position)
        )
