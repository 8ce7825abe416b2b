// Builds, prints, parses and queries documents with nlohmann-json.
#include "driver.h"
#include <nlohmann/json.hpp>

using Json = nlohmann::json;

static Json makeValue(unsigned Depth) {
  switch (Depth ? 4 + nextRandom() % 2 : nextRandom() % 4) {
  case 0:
    return static_cast<int>(nextRandom());
  case 1:
    return nextRandom() / 977.0;
  case 2:
    return "na\u00efve \"text\"\n" + std::to_string(nextRandom());
  case 3:
    return nextRandom() % 2 == 0;
  default:
    break;
  }
  bool IsArray = nextRandom() % 2;
  Json Parent = IsArray ? Json::array() : Json::object();
  for (unsigned Left = 2 + nextRandom() % 6; Left; --Left) {
    Json Child = makeValue(Depth - 1);
    if (IsArray)
      Parent.push_back(std::move(Child));
    else
      Parent["key" + std::to_string(nextRandom() % 50)] = std::move(Child);
  }
  return Parent;
}

static void parseDamaged(const std::string &Text) {
  try {
    addNumber(Json::parse(Text.substr(0, Text.size() / 8)).size());
  } catch (const Json::parse_error &Error) {
    addNumber(Error.byte);
  }
}

int main(int Argc, char **Argv) {
  chooseWorkload(Argc, Argv);
  for (int Round = 0; Round < pick(100, 900); ++Round) {
    Json Document = makeValue(pick(5, 3));
    std::string Text = Document.dump(Round % 3 - 1, ' ', Round % 2);
    addBytes(Text.data(), Text.size());
    require(Json::parse(Text) == Document, "text round trip");
    std::vector<std::uint8_t> Packed = Json::to_cbor(Document);
    addBytes(Packed.data(), Packed.size());
    require(Json::from_cbor(Packed) == Document, "CBOR round trip");
    Json Flat = Document.flatten();
    addNumber(Flat.size());
    Json Other = makeValue(2);
    require(Flat.patch(Json::diff(Flat, Other)) == Other, "patch");
    parseDamaged(Text);
  }
  return printChecksum();
}
