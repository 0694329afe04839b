"""Compares the cases that check-graphs.js writes with networkx."""

import json
import sys
from collections import Counter
from pathlib import Path

import networkx as nx
from networkx.algorithms.link_analysis.hits_alg import _hits_python
from networkx.algorithms.link_analysis.pagerank_alg import _pagerank_python


def differences(folder):
    """Yields the name of each figure or export that networkx disagrees with."""
    case = json.loads((folder / "case.json").read_text("utf-8"))
    ours, titles = case["figures"], case["titles"]
    weights = Counter((a, b) for a, b in case["links"] if a != b)
    web = nx.DiGraph(list(weights))
    web.add_nodes_from(titles)
    cliques = [len(clique) for clique in nx.find_cliques(web.to_undirected(reciprocal=True))]
    counts = {
        "nodes": len(web),
        "edges": web.number_of_edges(),
        "links": sum(weights.values()),
        "largestStrongComponent": max(map(len, nx.strongly_connected_components(web))),
        "dangling": sum(degree == 0 for _, degree in web.out_degree),
        "maxClique": max(cliques),
        "cliques": sum(size >= 3 for size in cliques),
    }
    print(f"seed {case['seed']}:", ", ".join(f"{name} {count}" for name, count in counts.items()))
    yield from (name for name, count in counts.items() if ours[name] != count)

    # These are networkx's versions that need no SciPy.
    ranks = _pagerank_python(web, tol=1e-13, max_iter=1000)
    hubs, authorities = _hits_python(web, tol=1e-11, max_iter=100_000)
    for name, scores in {"pageRank": ranks, "hubs": hubs, "authorities": authorities}.items():
        found = {entry["node"]: entry["score"] for entry in ours[name]}
        if any(abs(found[node] - score) > 1e-7 for node, score in scores.items()):
            yield name

    for name, degrees in {"in": web.in_degree, "out": web.out_degree, "total": web.degree}.items():
        if dict(ours["degrees"][name]["distribution"]) != Counter(degree for _, degree in degrees):
            yield f"{name} degrees"

    for name, read in {"gexf": nx.read_gexf, "graphml": nx.read_graphml}.items():
        export = read(folder / f"web.{name}")
        export = nx.relabel_nodes(export, dict(export.nodes(data="label")))
        arcs = {(a, b): weight for a, b, weight in export.edges(data="weight")}
        ranked = all(abs(rank - ranks[node]) < 1e-7 for node, rank in export.nodes(data="pageRank"))
        if not (export.is_directed() and arcs == weights and dict(export.nodes(data="title")) == titles and ranked):
            yield name


failed = False
for path in sys.argv[1:]:
    for figure in differences(Path(path)):
        print(f"  differs: {figure}")
        failed = True
print(f"networkx {nx.__version__}", "disagrees" if failed else "agrees")
sys.exit(failed)
