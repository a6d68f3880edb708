// Loads graph files with graphology or Cytoscape.js, and prints what each library made of them.
import { readFileSync } from "node:fs";
import { extname } from "node:path";
import cytoscape from "cytoscape";
import Graph from "graphology";
import gexf from "graphology-gexf";

function ofGraphology(graph) {
  return {
    directed: graph.directedSize > 0,
    nodes: Object.fromEntries(graph.mapNodes((id, node) => [id, node])),
    edges: graph.mapEdges((_, edge, source, target) => [source, target, edge]),
  };
}

function ofCytoscape(document) {
  const cy = cytoscape({ ...document, headless: true, styleEnabled: true });
  const drawn = (node) => ({
    ...node.data(),
    x: node.position("x"),
    y: -node.position("y"),
    size: node.width() / 2,
    label: node.style("label"),
    color: node.style("background-color"),
  });
  const found = {
    directed: cy.edges().some((edge) => edge.style("target-arrow-shape") !== "none"),
    nodes: Object.fromEntries(cy.nodes().map((node) => [node.id(), drawn(node)])),
    edges: cy.edges().map((edge) => [edge.source().id(), edge.target().id(), edge.data()]),
  };
  cy.destroy();
  return found;
}

const loaders = {
  ".gexf": (text) => ofGraphology(gexf.parse(Graph, text)),
  ".json": (text) => ofGraphology(Graph.from(JSON.parse(text))),
  ".cyjs": (text) => ofCytoscape(JSON.parse(text)),
};
const load = (path) => loaders[extname(path)](readFileSync(path, "utf8"));
console.log(JSON.stringify(process.argv.slice(2).map(load)));
