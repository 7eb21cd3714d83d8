#include "geodesic/base/files/csv.h"

#include "support/scenes.h"

namespace geodesic::internal {
namespace {

std::vector<std::vector<double>> columns_in(const std::string& text) {
  return read_csv_columns(text, {"x", "y"}, "rays.csv");
}

TEST(Csv, TablesAsSpreadsheetsSaveThemReadAlike) {
  for (const char* text :
       {"x,y\n1.5,-2\n", "\xef\xbb\xbfx,y\r\n1.5,-2\r\n\r\n", "note,Y,X\n\"a,\n\"\"b\",-2,\"1.5\"",
        "x;y\n1,5;-2\n;\n", "sep=;\nx;y\n1,5;−2\n", "My rays\n\nx\ty\n 1.5 \t-2e0\n"}) {
    EXPECT_THAT(columns_in(text), ElementsAre(ElementsAre(1.5), ElementsAre(-2))) << text;
  }
}

TEST(Csv, CommentsUnitsAndDashesAreNotData) {
  for (const char* text : {"# x,y are \"places\nx|y\ndeg|deg\n---|---\n1.5|-2\n# The end\n",
                           "# x,y\n1.5,-2\n", "name,x,y\n#1,1.5,-2\n", "x;y;note\n-;-;mine\n1.5;-2;\n"}) {
    EXPECT_THAT(columns_in(text), ElementsAre(ElementsAre(1.5), ElementsAre(-2))) << text;
  }
}

TEST(Csv, LabelledTotalsAndSubtotalsAreSkipped) {
  for (const char* text :
       {"n,x,y\na,1.5,2\nb,3,5\nc,7,1\nTotal:,11.5,8\n", "n;x;y\na;1,5;2\nb;3;5\nc;7;1\n\nSUMME;11,5;8\n",
        "n,x,y\na,1.5,2\na,3,5\na Total,4.5,7\nb,7,1\nb Total,7,1\nGrand Total,11.5,8\n"}) {
    EXPECT_THAT(columns_in(text), ElementsAre(ElementsAre(1.5, 3, 7), ElementsAre(2, 5, 1))) << text;
  }
}

TEST(Csv, ProbableTotalsAreRefusedByTheirLine) {
  for (const auto& [text, line] :
       std::map<std::string, int>{{"x,y\n1.5,2\n3,5\n7,1\n11.5,8\n", 5},
                                  {"x,y\n11.5,8\n1.5,2\n3,5\n7,1\n", 2},
                                  {"n,x,y\na,1,2\nb,3,6\nMean,2,4\nTotal,4,8\n", 4}}) {
    const std::string& table = text;
    EXPECT_THAT(message_from([&] { columns_in(table); }),
                HasSubstr(fmt::format("rays.csv:{}: this row looks like a spreadsheet's total", line)));
  }
}

TEST(Csv, DataThatResembleTotalsAreKept) {
  for (const char* text : {"x,y\n1,1\n2,2\n3,3\n", "x,y\n-1,2\n1,-2\n0,0\n", "n,x,y\na,1,2\nSum,5,3\nb,4,4\n",
                           "n,x,y\nfit,1,2\nmean,5,3\nmean,4,4\n"}) {
    EXPECT_EQ(columns_in(text)[0].size(), 3) << text;
  }
}

TEST(Csv, MistakesNameTheLine) {
  for (const auto& [text, message] :
       std::map<std::string, std::string>{{"a,b\n1,2\n", "rays.csv:1: expected"},
                                          {"x,y\n1,2\n3,nan\n", "rays.csv:3: column y"},
                                          {"\r\n", "rays.csv: the file is empty"},
                                          {"x,y\n1\n", "rays.csv:2: column y"},
                                          {"x,y\n1,5,2,5\n", "decimal comma"},
                                          {"x,y,x\n1,2,3\n", "two columns"}}) {
    const std::string& table = text;
    EXPECT_THAT(message_from([&] { columns_in(table); }), HasSubstr(message));
  }
}

}  // namespace
}  // namespace geodesic::internal
