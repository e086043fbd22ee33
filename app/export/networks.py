"""A network as GraphML or GEXF, for Gephi.

It is written as it comes: with its words a study has 600,000 edges or more, on which networkx takes 9 s and up to
700 MB, against 1 s and 40 MB.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape, quoteattr

from versehue.files import replacing

# A node has an `id`, a `label`, a `hex` color and any of ATTRIBUTES. Ids need no escaping.
Node = Mapping[str, Any]
Edge = tuple[str, str, float]

# Gephi takes an attribute called "color" for paint, and makes no column of it.
ATTRIBUTES = {"kind": "string", "leading_color": "string", "author": "string", "collection": "string"}
ATTRIBUTES |= {"year": "long", "tokens": "long", "community": "long", "birank": "double"}
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def write_network(nodes: Iterable[Node], edges: Iterable[Edge], path: Path) -> None:
    lines = _gexf if path.suffix.lower() == ".gexf" else _graphml
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8") as out:
        out.write('<?xml version="1.0" encoding="UTF-8"?>\n')
        out.writelines(f"{line}\n" for line in lines(nodes, edges))


def _graphml(nodes: Iterable[Node], edges: Iterable[Edge]) -> Iterator[str]:
    keys = {"label": "string", **ATTRIBUTES, **dict.fromkeys("rgb", "int")}
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">'
    yield from (f'<key id="{name}" for="node" attr.name="{name}" attr.type="{kind}"/>' for name, kind in keys.items())
    yield '<key id="weight" for="edge" attr.name="weight" attr.type="double"/>\n<graph edgedefault="undirected">'
    for node in nodes:
        values = _texts({**node, **_channels(node)}, keys).items()
        data = "".join(f'<data key="{name}">{escape(value)}</data>' for name, value in values)
        yield f'<node id="{node["id"]}">{data}</node>'
    for source, target, weight in edges:
        yield f'<edge source="{source}" target="{target}"><data key="weight">{weight}</data></edge>'
    yield "</graph>\n</graphml>"


def _gexf(nodes: Iterable[Node], edges: Iterable[Edge]) -> Iterator[str]:
    yield '<gexf xmlns="http://www.gexf.net/1.2draft" xmlns:viz="http://www.gexf.net/1.2draft/viz" version="1.2">'
    yield '<graph defaultedgetype="undirected" mode="static">\n<attributes class="node" mode="static">'
    yield from (f'<attribute id="{name}" title="{name}" type="{kind}"/>' for name, kind in ATTRIBUTES.items())
    yield "</attributes>\n<nodes>"
    for node in nodes:
        values = _texts(node, ["label", *ATTRIBUTES])
        yield f'<node id="{node["id"]}" label={quoteattr(values.pop("label"))}><attvalues>'
        yield "".join(f'<attvalue for="{name}" value={quoteattr(value)}/>' for name, value in values.items())
        yield '</attvalues><viz:color r="{r}" g="{g}" b="{b}"/></node>'.format(**_channels(node))
    yield "</nodes>\n<edges>"
    for number, (source, target, weight) in enumerate(edges):
        yield f'<edge id="{number}" source="{source}" target="{target}" weight="{weight}"/>'
    yield "</edges>\n</graph>\n</gexf>"


def _texts(node: Node, names: Iterable[str]) -> dict[str, str]:
    return {name: _NOT_IN_XML.sub("\ufffd", str(node[name])) for name in names if node.get(name) is not None}


def _channels(node: Node) -> dict[str, int]:
    return dict(zip("rgb", bytes.fromhex(node["hex"][1:]), strict=True))
