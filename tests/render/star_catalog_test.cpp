// Star catalogues as archives and spreadsheets write them.
#include "geodesic/render/sky/stars.h"
#include "support/files.h"
#include "support/program.h"
#include "support/scenes.h"

namespace geodesic::internal {
namespace {

std::string catalog_text(const std::string& name) {
  return contents_of(in_repository("tests/data/stars/" + name));
}

std::string catalog_refusal(const std::string& text) {
  return message_from([&] { read_catalog(text, "a.csv"); });
}

/// Expects the first `count` stars of the clean file.
void expect_clean_stars(const std::string& text, std::size_t count) {
  const std::vector<Star> clean = read_catalog(catalog_text("clean.csv"), "clean.csv");
  const std::vector<Star> stars = read_catalog(text, "a.csv");
  ASSERT_EQ(stars.size(), count) << text;
  for (std::size_t i = 0; i < count; ++i) {
    EXPECT_LT(length(stars[i].direction - clean[i].direction), 1e-9) << text;
    EXPECT_EQ(stars[i].magnitude, clean[i].magnitude) << text;
  }
}

TEST(Catalog, ReadsVizierWithEachOfItsSeparators) {
  for (const char separator : {'\t', ';', '|', ','}) {
    std::string text = catalog_text("vizier.tsv");
    std::ranges::replace(text, '\t', separator);
    expect_clean_stars(text, 4);
  }
}

TEST(Catalog, ReadsTheColumnNamesOfVizier) {
  for (const std::string header :
       {"_RAJ2000;_DEJ2000;Vmag", "RA_ICRS;DE_ICRS;Gmag", "RAICRS;DEICRS;Hpmag", "RA(ICRS);DE(ICRS);VTmag",
        "_RA.icrs;_DE.icrs;Jmag", "RAmdeg;DEmdeg;BTmag"}) {
    expect_clean_stars(header + "\ndeg;deg;mag\n---;---;---\n012.50000;+07.25000; 1.50\n", 1);
    expect_clean_stars(header + "\n12.5;7.25;1.5\n", 1);
  }
}

// 12.5° is 0 h 50 min, and so small a number could be either.
TEST(Catalog, TellsHoursFromDegrees) {
  for (const char* text :
       {"RAJ2000\tDEJ2000\tVmag\n\"h:m:s\"\t\"d:m:s\"\tmag\n--\t--\t--\n00 50 00.0\t+07 15 00\t1.5\n",
        "RAhms,DEdms,Vmag\n00:50:00,+07:15:00,1.5\n", "ra,dec,mag\n0.83333333333,7.25,1.5\n",
        "ra (deg),dec (deg),mag\n12.5,7.25,1.5\n", "ra [rad],dec [rad],mag\n0.2181661565,0.1265363708,1.5\n",
        "source_id,ra,dec,phot_g_mean_mag\n4295806720,12.5,7.25,1.5\n"})
    expect_clean_stars(text, 1);
  expect_clean_stars("ra,dec,Vmag\n12.5,7.25,1.5\n48.75,-8.5,2.25\n", 2);
  EXPECT_THAT(catalog_refusal("ra,dec,Vmag\n12.5,7.25,1.5\n"), HasSubstr("they may be hours or degrees"));
}

TEST(Catalog, ADeclinationJustSouthOfTheEquatorKeepsItsSign) {
  EXPECT_NEAR(read_catalog("RAJ2000;DEJ2000;Vmag\n00 00 00;-00 30 00;1\n", "a.csv")[0].direction.y,
              -std::sin(0.5 * kDegree), 1e-15);
}

TEST(Catalog, ReadsEcsvFromTheGaiaArchiveAndFromAstropy) {
  expect_clean_stars(
      "# %ECSV 1.0\n# ---\n# delimiter: ','\n# datatype:\n# -\n#   name: ra\n#   unit: deg\n"
      "designation,ra,dec,phot_g_mean_mag,bp_rp\n\"Gaia DR3 1\",12.5,7.25,1.5,null\n",
      1);
  expect_clean_stars(
      "# %ECSV 1.0\n# ---\n# datatype:\n# - {name: ra, unit: rad, datatype: float64}\n"
      "designation bp_rp ra dec phot_g_mean_mag\n\"Gaia DR3 1\" \"\" 0.2181661565 7.25 1.5\n",
      1);
}

// These are both positions of HR 1 in the Bright Star Catalogue, where the galactic one is rounded to 0.01°.
TEST(Catalog, GalacticCoordinatesGiveTheSameDirection) {
  const Star galactic = read_catalog("GLON;GLAT;Vmag\n114.44;-16.88;6.7\n", "a.csv")[0];
  const Star equatorial = read_catalog("RAJ2000;DEJ2000;Vmag\n00 05 09.9;+45 13 45;6.7\n", "a.csv")[0];
  EXPECT_LT(length(galactic.direction - equatorial.direction), 0.01 * kDegree);
}

// The Sun has 5772 K, B − V = 0.65 and BP − RP = 0.82.
TEST(Catalog, EachStarTakesTheBestColorThatItHas) {
  const std::vector<Star> stars = read_catalog(
      "RA_ICRS,DE_ICRS,Gmag,Teff,B-V,BP-RP\n10,0,5,9000,0.65,3\n20,0,5,,0.65,3\n40,0,5,,,0.82\n80,0,5,,,3\n",
      "a.csv");
  EXPECT_EQ(stars.at(0).temperature, 9000);
  EXPECT_NEAR(stars.at(1).temperature, 5772, 20);
  EXPECT_NEAR(stars.at(2).temperature, 5772, 20);
  EXPECT_NEAR(stars.at(3).temperature, 3200, 100);
}

TEST(Catalog, AnArchivesIncompleteRowsAreLeftOutAndCounted) {
  std::string warning;
  const std::string text = "HR;RAJ2000;DEJ2000;Vmag\n1;12.5;7.25;1.5\n2; ; ; \n3;48.75;-8.5;\n";
  EXPECT_EQ(read_catalog(text, "a.csv", &warning).size(), 1);
  EXPECT_THAT(warning, AllOf(HasSubstr("a.csv:3: "), HasSubstr("2 in all")));
  EXPECT_THAT(catalog_refusal("longitude,latitude,magnitude\n1,2,\n"),
              HasSubstr("a.csv:2: column magnitude"));
}

TEST(Catalog, ARenderWarnsOfTheRowsThatWereLeftOut) {
  const Scratch scratch;
  scratch.write("a.csv", "RAJ2000;DEJ2000;Vmag\n12.5;7.25;1.5\n48.75;-8.5;\n");
  const std::string scene =
      scratch.write("a.json", R"({"camera": {"type": "pinhole"}, "style": {"type": "color"},
      "sky": {"layers": [{"type": "stars", "catalog": "a.csv"}]}})");
  const Outcome outcome = run_program({scene, "--size", "8x8", "-o", scratch / "a.png"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("a.csv:3: this row has no position or no magnitude"));
}

TEST(Catalog, AnExportThatIsCutShortOrHasTwoTablesIsRefused) {
  const std::string text = catalog_text("vizier.tsv");
  EXPECT_THAT(catalog_refusal(text + text), HasSubstr("a.csv:24: a second table begins here"));
  EXPECT_THAT(catalog_refusal(text.substr(0, text.rfind('\t'))), HasSubstr("the file is cut short"));
}

TEST(Catalog, ASpreadsheetsTotalIsNoStar) {
  const std::string text = catalog_text("total-row.csv");
  expect_clean_stars(text, 4);
  const std::string stars = text.substr(0, text.find("Total"));
  for (const char* row : {",-293,13,7.25\n", "Yhteensä,-293,13,7.25\n", "Average,-73.25,3.25,1.81\n"})
    EXPECT_THAT(catalog_refusal(stars + row),
                HasSubstr("a.csv:6: this row looks like a spreadsheet's total"));
}

}  // namespace
}  // namespace geodesic::internal
