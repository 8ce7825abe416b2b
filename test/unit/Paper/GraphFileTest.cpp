#include "dlhybrid/Paper/GraphFile.h"
#include "../Graph/SampleGraphs.h"
#include "dlhybrid/Paper/DataSet.h"
#include "dlhybrid/Paper/Graph6.h"

#include <gtest/gtest.h>

#define _Thread_local thread_local // NOLINT(bugprone-reserved-identifier)
#include <gtools.h>

using namespace dlhybrid;
using llvm::StringRef;
using llvm::Twine;

namespace {

struct Parsed {
  std::vector<Graph> Graphs;
  std::string Warnings, Failure;

  explicit Parsed(StringRef Text) {
    Failure = llvm::toString(parseGraphFile(
        Text, "in",
        [&](const Graph &G, const Twine &) {
          Graphs.push_back(G);
          return llvm::Error::success();
        },
        [&](const Twine &Message) { Warnings += (Message + "\n").str(); }));
  }
};

} // namespace

static const std::vector<Graph> PathAndLoner = {Graph(4, {{0, 1}, {1, 2}})};

TEST(GraphFile, ReadsEverySpellingOfOneGraph) {
  for (StringRef Text : std::initializer_list<StringRef>{
           "p edge 4 2\ne 1 2\ne 2 3\n", "p col 4 2\ne 2 1\ne 3 2",
           "p edges 4\ne 1 2\ne 2 3\n\n\n", "P EDGE 4 2\nE 1 2\nE 2 3\n",
           "\xEF\xBB\xBFp edge 4 2\r\ne 1 2\r\ne 2 3\r\n",
           "p edge 4 2\re 1 2\re 2 3\r",
           "```dimacs\np edge 4 2\ne 1 2\ne 2 3\n```\n",
           "comment\nc\n p\tedge  4 2 \nc caf\xE9\ne\t1\t2 c why\n# x\ne 2 3\n",
           "Cg", ">>graph6<<Cg\r\n", "# one graph\n\nCg\n", ":Cd",
           ">>sparse6<<:Cd\n"}) {
    Parsed File(Text);
    EXPECT_EQ(File.Graphs, PathAndLoner) << Text.str();
    EXPECT_EQ(File.Failure + File.Warnings, "") << Text.str();
  }
}

TEST(GraphFile, ReadsEdgeListsAsPeopleSaveThem) {
  for (StringRef Text :
       {"1,2\n2,3\n4,\n", "3,2\r\n1,2\r\n4\r\n", "0 1\n1  2\n3\n",
        "a b\nb c\nd\n", "1.0e+00 2.0e+00\n2.0e+00 3.0e+00\n4.0e+00\n",
        "1 2 0.5 # light\n2 3 1\n4\n", "a,b,1\nb,c,2\nd\n", "2 1 7\n2 3 8\n4\n",
        "source target w\n1 2 3\n2 3 4\n4\n", "```\n1 2\n2 3\n4\n```\n",
        "Try this one:\n\n```csv\na,b\nb,c\nd\n```\nEnjoy\n",
        "My graph,\n,\n4,\n1,2\n2,3\n",
        "# FromNodeId\tToNodeId\n10\t20\n20\t30\n40\n",
        "\xEF\xBB\xBFSource,Target,Weight\n1,2,0.5\n2,3,1\n4,,\n,,\n",
        "sep=;\nMy graph;;\n\nleft;right;weight\n1;2;0,5\n2;3;1,5\n4;;\n",
        ",u,v\n0,1.0,2.0\n1,2.0,3.0\n2,4.0,\n",
        "id,to,from\n7,b,a\n8,c,b\n9,,d\n", "a, b\nb, c\nd,\n",
        R"("Doe, J.","say ""x"""
"say ""x""",c
d,
)"}) {
    Parsed File(Text);
    EXPECT_EQ(File.Graphs, PathAndLoner) << Text.str();
    EXPECT_EQ(File.Failure + File.Warnings, "") << Text.str();
  }
  EXPECT_EQ(Parsed("left,right\na,b\n").Warnings,
            "in:1: read as part of the graph; if it is a header, name the "
            "columns source and target\n");
  EXPECT_EQ(Parsed("from,to\n1,2\n2,n/a\n").Warnings,
            "in: most nodes are numbers, but one is named 'n/a'\n");
}

TEST(GraphFile, WarnsOfWhatItDrops) {
  Parsed File("p edge 4 9\nn 1 7\ne 1 2\ne 2 1\ne 3 3\ne 2 3 1.5\n");
  EXPECT_EQ(File.Graphs, PathAndLoner);
  EXPECT_EQ(File.Warnings,
            "in: dropped 1 self-loop\n"
            "in: dropped 1 repeated edge\n"
            "in: ignored 1 line of node weights or geometry\n"
            "in: ignored 1 edge weight\n"
            "in: the header declares 9 edges, but the file lists 4\n");
}

TEST(GraphFile, NamesTheLineAndTheCause) {
  std::pair<StringRef, StringRef> Cases[] = {
      {"", "in: no graph"},
      {"c only\n", "in: no graph"},
      {"e 1 2\n", "in:1: an edge before"},
      {"p cnf 3 1\n", "in:1: expected 'p edge NODES EDGES'"},
      {"p edge -3 1\n", "in:1: expected 'p edge NODES EDGES'"},
      {"p edge 3 1\np edge 3 1\n", "in:2: a second 'p' line"},
      {"p edge 3 1\r\n\r\ne 1\r\n", "in:3: expected 'e NODE NODE'"},
      {"p edge 3 1\ne 1 2x\n", "in:2: expected 'e NODE NODE'"},
      {"p edge 3 1\ne 1 2 e 2 3\n", "in:2: expected 'e NODE NODE'"},
      {"p edge 3 1\ne 0 1\n", "in:2: node '0' is out of range"},
      {"p edge 3 1\ne 1 4294967298\n", "in:2: node '4294967298' is out of"},
      {"p edge 3 1\n1 2\n", "in:2: expected a DIMACS line"},
      {"p edge 100001 0\n", "in:1: the graph has too many nodes"},
      {"p edge 9 99999999999999999999\n", "in:1: the graph has too many edges"},
      {":~~~~~~~~\n", "in:1: the graph has too many nodes"},
      {"Cg\nCgg\n", "in:2: in graph6, 4 nodes take 1 character"},
      {"Cg\nD? ?\n", "in:2: ' ' cannot occur in graph6"},
      {"~?\n", "in:1: the node count is cut short"},
      {":B~~\n", "in:1: the sparse6 data names a node beyond"},
      {"&B?o\n", "in:1: digraph6"},
      {"source,target\n", "in: the table lists no edge"},
      {"1,2\n2,3\n,3\n", "in:3: the edge has no first node"},
      {"1,2\n2,\"3\n", "in:2: a quotation is not closed"},
      {"0,1,0\n1,0,1\n0,1,0\n", "in:1: this is an adjacency matrix"},
      {"1 2 3 4\n2 3\n3 4\n", "in:1: this may be an adjacency list"},
      {"1 2 3\n2 1 3\n3 1 2\n", "in:1: this may be an adjacency list"},
      {"a,b\nb,a,c\nc,b\n", "in:2: this may be an adjacency list"},
      {"id,u,v\n1,5,6\n2,6,7\n", "in:2: this may be an adjacency list"},
      {"from,to\n1,5,6\n", "in:2: the row has more fields than the header"},
      {"a: b\nb: c\n", "in:1: expected a node, found 'a:'"},
      {"1 -- 2\n", "in:1: expected a node, found '--'"},
      {"(1, 2)\n(2, 3)\n", "in:1: expected a node, found '(1'"},
      {"1,2\n2,3\n3 4\n", "in:3: expected a node, found '3 4'"},
      {"1,2\nTotal,1\n", "in:2: of '1' and 'Total', only one is a number"},
      {"1,2\n#N/A,1\n", "in:2: of '1' and '#N/A'"},
      {"```\n1 2\n", "in:1: expected the graph in one Markdown fence"},
      {"See:\n```\n1,2\n,3\n```\n", "in:4: the edge has no first node"},
      {StringRef("\x1F\x8B\x08\0", 4),
       "in: not a graph: the file is not text"}};
  for (auto [Text, Start] : Cases)
    EXPECT_EQ(Parsed(Text).Failure.substr(0, Start.size()), Start.str());
}

TEST(GraphFile, ReadsWhatNautyWrites) {
  Random Dice(4);
  for (int Trial = 0; Trial < 600; ++Trial) {
    // Small sizes have the special cases of sparse6's padding, and 36 and 49
    // start with the letters of DIMACS.
    int Nodes = 1 + (Trial < 70 ? Trial : Trial % 17);
    int RowWords = SETWORDSNEEDED(Nodes);
    Graph G = randomGraph(Nodes, Dice);
    std::vector<setword> Matrix(Nodes * RowWords);
    for (Graph::Edge E : G.edges()) {
      ADDONEEDGE(Matrix.data(), E.First, E.Second, RowWords);
    }
    std::string Text = ntog6(Matrix.data(), RowWords, Nodes);
    ASSERT_EQ(toGraph6(G) + "\n", Text);
    Text += ntos6(Matrix.data(), RowWords, Nodes);
    Parsed File(Text);
    ASSERT_EQ(File.Failure + File.Warnings, "") << Text;
    ASSERT_EQ(File.Graphs, std::vector<Graph>(2, G)) << Text;
  }
}

TEST(DataSet, RoundTrips) {
  std::string Text = formatDataSetHeader(1, "seed=1") +
                     formatLabeledGraph({PathAndLoner[0], {0, 1, 0, 0}, true});
  std::vector<LabeledGraph> Examples = llvm::cantFail(parseDataSet(Text, "in"));
  ASSERT_EQ(Examples.size(), 1U);
  EXPECT_EQ(Examples[0].G, PathAndLoner[0]);
  EXPECT_EQ(Examples[0].Colors, (Coloring{0, 1, 0, 0}));
  EXPECT_TRUE(Examples[0].ProvedOptimal);
}

TEST(DataSet, NamesTheLineAndTheCause) {
  std::pair<StringRef, StringRef> Cases[] = {
      {"p edge 1 0\n", "in:1: not a data set"},
      {"dlhybrid-graphs 2 0\n", "in:1: the data set has version 2"},
      {"dlhybrid-graphs 1 2\nA_ optimal 0 1\n", "in: the header declares 2"},
      {"dlhybrid-graphs 1 1\nA_ optimal 0\n", "in:2: 1 colour for 2 nodes"},
      {"dlhybrid-graphs 1 1\nA_ optimal 0 2\n", "in:2: '2' is not a colour"},
      {"dlhybrid-graphs 1 1\nA_ optimal 1 1\n", "in:2: the label gives both"}};
  for (auto [Text, Start] : Cases) {
    std::string Failure = llvm::toString(parseDataSet(Text, "in").takeError());
    EXPECT_EQ(Failure.substr(0, Start.size()), Start.str());
  }
}
