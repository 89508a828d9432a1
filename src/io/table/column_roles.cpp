#include "io/table/column_roles.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <span>

#include "base/text_folding.hpp"
#include "io/table/cells.hpp"

namespace hustings {
namespace {

constexpr unsigned get_kind_bit(TableKind kind) { return 1U << static_cast<unsigned>(kind); }

constexpr unsigned kDistrictTables = get_kind_bit(TableKind::seats);
constexpr unsigned kCandidateTables = get_kind_bit(TableKind::candidates);
constexpr unsigned kTransferTables = get_kind_bit(TableKind::transfers);
constexpr unsigned kByelectionTables = get_kind_bit(TableKind::byelections);
constexpr unsigned kResultTables =
    get_kind_bit(TableKind::earlier) | get_kind_bit(TableKind::result) | kByelectionTables;
constexpr unsigned kPollTables = get_kind_bit(TableKind::polls) | get_kind_bit(TableKind::history_polls);
constexpr unsigned kHistoryTables = get_kind_bit(TableKind::history);
constexpr unsigned kForecastTables = get_kind_bit(TableKind::rival);
constexpr unsigned kOddsTables = get_kind_bit(TableKind::odds);
constexpr unsigned kTransitionTables = get_kind_bit(TableKind::transitions);
constexpr unsigned kChangeTables = get_kind_bit(TableKind::changes);
constexpr unsigned kListVoteTables = get_kind_bit(TableKind::list_votes);
constexpr unsigned kPerPartyTables = kResultTables | kForecastTables | kOddsTables;
constexpr unsigned kPerDistrictTables = kDistrictTables | kCandidateTables | kTransferTables |
                                        kPerPartyTables | kChangeTables | kListVoteTables |
                                        get_kind_bit(TableKind::traits);

struct RoleDefinition {
  std::string_view name;
  unsigned kinds;
  std::string_view headings;  ///< match keys, the most reliable first
};

/// In the order of ColumnRole.
constexpr std::array<RoleDefinition, static_cast<std::size_t>(ColumnRole::party_column)> kRoleDefinitions = {{
    {"seat", kPerDistrictTables | kPollTables,
     "seat seatname constituency constituencyname westminsterconstituency pconname pconnm division "
     "divisionnm "
     "divisionname district districtname riding ridingname ward wardname electorate race postlabel pcname "
     "acname "
     "wahlkreis wahlkreisname wkrname wkname gebietsname valgdistrikt fylkenavn valkrets kieskring "
     "circonscription "
     "circunscripcion valkretsnamn distrito fylke okreg storkreds vaalipiiri circulo collegio cstn provincia "
     "seatnumber state statename"},
    {"code", kPerDistrictTables,
     "seatid seatcode code constituencycode constituencyid onscode onsid ons gsscode gss pcon pconcd "
     "pconcode "
     "divisionid districtid districtcode const pcno acno wkr wkrnr wkid wknr gebietsnummer fylkenummer id"},
    {"name", kPerDistrictTables | kHistoryTables, "name"},
    {"aliases", kDistrictTables, "aliases alias"},
    {"region", kDistrictTables | kListVoteTables | kPerPartyTables,
     "region regionname province stateab stateabbr stateabbrev stateabbreviation stateut nation country "
     "countryname land bundesland ueggebietsnummer "
     "departement libelledepartement nombredecomunidad county"},
    {"weight", kDistrictTables | kPerPartyTables, "weight electoralvotes ecvotes electors ev vacancies"},
    {"retiring", kDistrictTables, "retiring"},
    {"continuity", kDistrictTables, "continuity"},
    {"column", kDistrictTables, "column"},
    {"row", kDistrictTables, "row"},
    {"party", kPerPartyTables | kChangeTables | kListVoteTables | kCandidateTables | kPollTables,
     "party partyab partyabbreviation partycode partyname partynm partyid partei parti partido partij "
     "partito partikode "
     "partinavn gruppenname lijstnaam listname ptyn nuance nuancecandidat "
     "partyoralliance partyorcoalition electorallist list lista liste lijst puolue partia strana"},
    {"candidate", kPerPartyTables | kCandidateTables | kPollTables,
     "candidate candidatename personname surname lastname runner selection outcome contract contractname "
     "runnername selectionname outcomename groupitemtitle "
     "answer choice "
     "kandidat bewerber candidat nomcandidat candidato"},
    {"incumbent", kCandidateTables, "incumbent sittingmp historicelected"},
    {"first_term", kCandidateTables, "firstterm"},
    {"byelection_winner", kCandidateTables, "byelectionwinner"},
    {"defected_from", kCandidateTables, "defectedfrom"},
    {"votes", kResultTables | kListVoteTables | kTransferTables,
     "votes vote votecount candidatevotes numberofvotes firstpreferences primaryvotes totalvotes "
     "calculationvalue stimmen anzahl voix votos voti stemmen roster cv1 aanet glosy hlasy"},
    {"share", kResultTables | kForecastTables | kPollTables,
     "share voteshare shareofvote votespct votepct predpct predictedshare pct percent percentage "
     "intendedvote support prozent oppslutningprosentvis pourcentage porcentaje"},
    {"final", kResultTables,
     "final finalvotes tcp 2cp tcpvotes 2cpvotes twocandidate twocandidatevotes twocandidatepreferred "
     "twocandidatepreferredvotes"},
    {"winner", kResultTables | kForecastTables,
     "winner winningparty winnerparty leadingparty elected won firstparty predictedwinner win result elu"},
    {"two_party", kResultTables | kForecastTables | kPollTables | kHistoryTables,
     "twoparty twopartypreferred tpp 2pp twopp"},
    {"two_party_second", kResultTables | kForecastTables | kPollTables | kHistoryTables, "twopartysecond"},
    {"declared", kResultTables, "declared declarationtime declaredat"},
    {"round", kResultTables | kTransferTables,
     "round countnumber rankedchoiceround roundnumber tour wahlgang"},
    {"measure", kResultTables, "calculationtype"},
    {"from", kTransferTables | kTransitionTables, "from pastvote previousvote"},
    {"to", kTransferTables, "to"},
    {"overlap", kByelectionTables, "overlap"},
    {"probability", kForecastTables,
     "probability winprobability winprob probwin prob pwin chance winchance chanceofwinning winpct "
     "probabilityofwinning likelihood p"},
    {"seats", kForecastTables, "seats seattotal totalseats"},
    {"odds", kOddsTables,
     "odds decimalodds price fractionalodds americanodds moneyline bestodds decimal fractional back "
     "backprice lastpricetraded lasttradeprice bsp "
     "lastprice closeshareprice yesprice marketprice impliedprobability cote cuota"},
    {"pollster", kPollTables,
     "pollster pollingfirm pollingorganisation pollingorganization firm company brand pollname "
     "pollsterclient "
     "pollingorganisationclient pollsource pollingagency agency institute institut instituto istituto "
     "sondeur encuestadora "
     "pollingfirmcommissioner "
     "organisation house poll source"},
    {"start", kPollTables,
     "start startdate datestarted fieldworkstart surveystart fieldstart firstdate from began"},
    {"end", kPollTables,
     "end enddate dateconcluded fieldworkend fieldworkended surveyend fieldend lastdate to datesconducted "
     "dateconducted datesadministered fieldwork fieldworkdates fieldworkdate zeitraum dates date datum fecha "
     "polldate "
     "published datepublished publdate"},
    {"sample", kPollTables,
     "sample samplesize n respondents numberofobservations size umfang befragte echantillon muestra amostra "
     "campione"},
    {"area", kPollTables, "area scope region geography"},
    {"undecided", kPollTables,
     "undecided undec und dontknow dk unsure uncertain notsure wouldnotvote wontvote refused "
     "unentschlossen nichtwahler indecis indecisos indecisi nsnc nsnr nsp nspp dkna noanswer none "
     "noneofthese abs abstain abstention abstencion willnotvote wouldntvote notvoting weissnicht weetniet "
     "noparty supportnoparty vetikke vetej wouldnotsay wontsay prefernottosay rathernotsay"},
    {"date",
     kTransitionTables | kByelectionTables | kChangeTables | kHistoryTables | kForecastTables | kOddsTables,
     "date forecastdate modeldate rundate asof timestamp updated datetime"},
    {"called", kHistoryTables, "called"},
    {"elsewhere", kHistoryTables | get_kind_bit(TableKind::history_polls), "elsewhere"},
    {"government", kHistoryTables, "government"},
    {"since", kHistoryTables, "since"},
    {"federal", kHistoryTables, "federal"},
    {"parent", kDistrictTables, "parent"},
    {"leader", kCandidateTables, "leader partyleader"},
    {"change", kChangeTables, "change event"},
    {"member", kChangeTables, "member mp candidate"},
    {"identity", kResultTables,
     "identity candidateid personid firstname givenname givennm candidatesfirstname prenomcandidat vorname "
     "age sex gender"},
    {"subarea", kResultTables,
     "subarea precinct precinctname pollingplace pollingstation pollingstationname pollingstationnumber "
     "booth "
     "countyname municipality town commune gemeinde wahlbezirk kommunenummer kommunenavn stemmekretsnummer "
     "stemmekretsnavn "
     "mode method votetype votemethod votingmethod"},
    {"election", kPerPartyTables,
     "election year cycle electionyear electiondate electionid office officename ballot ballottype stimme "
     "wahltag wahlart jahr annee"},
    {"level", kResultTables | kListVoteTables, "level arealevel areatype gebietsart"},
    {"stage", kResultTables | kPollTables, "stage"},
    {"special", kPerPartyTables, "special"},
    {"status", kResultTables | kListVoteTables,
     "status countstatus resultstatus resultsstatus typeofresults typeofresult resulttype"},
    {"counted", kResultTables | kListVoteTables,
     "counted pctcomplete percentcomplete pctcounted percentcounted sharecounted reporting pctreporting "
     "percentreporting "
     "precinctsreporting "
     "pollsreporting reported pctreported pctin progress votein votesin estvotein estvotesin estimatedvotein "
     "expectedvotein"},
    {"population", kPollTables, "population populationfull sampletype votertype"},
    {"question", kPollTables,
     "question questionid questioniteration questiontext scenario hypothesis matchup"},
    {"year", kPollTables, "year assumedyear"},
    {"month", kPollTables, "month"},
    {"day", kPollTables, "day"},
    {"bookmaker", kOddsTables, "bookmaker bookie sportsbook book exchange"},
    {"ignore", kPerPartyTables | kPollTables,
     "lead leadvalue vantagem ventaja vantaggio distacco vorsprung margin winnermargin majority swing change "
     "difference diffshare total sum turnout "
     "rank position pos placing index unnamed validvotes invalidvotes informal spoilt rejected registered "
     "population moe "
     "marginoferror client mode notes note"},
}};

/// A heading has the role if it has a keyword, one of `required` if that is not empty, and otherwise only
/// modifiers.
struct HeadingPattern {
  ColumnRole role;
  std::string_view keywords;
  std::string_view required;
  std::string_view modifiers;
};

constexpr std::string_view kDistrictWords =
    "constituency district riding ward division electorate seat post wahlkreis circonscription "
    "circunscripcion provincia ed";
constexpr std::string_view kDistrictModifiers =
    "name nombre nom libelle label english electoral parliamentary assembly federal congressional "
    "legislative of the de du del la";
constexpr std::string_view kFieldworkWords =
    "date field fieldwork survey poll polling period collect collection of";

constexpr std::array<HeadingPattern, 12> kHeadingPatterns = {{
    {ColumnRole::party, "party affiliation", "",
     "name label candidate political detailed simplified short english abbreviation abbr code id ballot "
     "registered full acronym"},
    {ColumnRole::counted,
     "counted reporting reported escrutado escrutadas escrutinio opptalt optalt raknade ausgezahlt depouille "
     "depouilles scrutinate geteld apurado apuradas apurados",
     "",
     "pct percent percentage share of est estimated vote votes ballots polling polls stations places booths "
     "boxes districts wards "
     "precincts votos mesas andel prosent sezioni"},
    {ColumnRole::votes, "votes vote stimmen voix votos stemmer", "",
     "total cast obtained candidate count number of no poll polled secured received antall totalt first "
     "preference pref nombre de popular"},
    {ColumnRole::share, "percentage percent pct share", "", "of votes vote obtained valid polled candidate"},
    {ColumnRole::code, kDistrictWords, "number no nr num code codigo id abbreviation", kDistrictModifiers},
    {ColumnRole::seat, kDistrictWords, "", kDistrictModifiers},
    {ColumnRole::region, "region departement", "", kDistrictModifiers},
    {ColumnRole::winner, "elected winner winning", "", "candidate indicator is flag party likely"},
    {ColumnRole::candidate, "candidate candidates", "", "name full family last ballot surname of electorate"},
    {ColumnRole::start, kFieldworkWords, "start started from begin first", ""},
    {ColumnRole::end, kFieldworkWords, "end ended to until finish last", ""},
    {ColumnRole::sample, "sample respondents", "", "size total n of number"},
}};

/// Whether `text` has a capital letter at `index` that stands alone, as each does in "P.S.O.E.".
bool is_initial(std::string_view text, std::size_t index) {
  const auto is_boundary = [&](std::size_t at) {
    return at >= text.size() || text[at] == '.' || text[at] == ' ';
  };
  return index < text.size() && text[index] >= 'A' && text[index] <= 'Z' &&
         (index == 0 || is_boundary(index - 1)) && is_boundary(index + 1);
}

bool has_role(TableKind kind, ColumnRole role) {
  return (kRoleDefinitions[static_cast<std::size_t>(role)].kinds & get_kind_bit(kind)) != 0;
}

/// The roles that list `key` among their headings, in the order of ColumnRole. A rank is the key's index in
/// the list.
std::span<const HeadingRole> find_known_heading(std::string_view key) {
  static const auto roles_by_key = [] {
    std::map<std::string_view, std::vector<HeadingRole>> roles;
    for (std::size_t role = 0; role < kRoleDefinitions.size(); ++role) {
      for (int rank = 0; const std::string_view heading : split_text(kRoleDefinitions[role].headings, ' '))
        roles[heading].push_back({static_cast<ColumnRole>(role), rank++});
    }
    return roles;
  }();
  const auto found = roles_by_key.find(key);
  return found == roles_by_key.end() ? std::span<const HeadingRole>() : found->second;
}

HeadingRole match_heading_pattern(std::string_view heading, TableKind kind) {
  const std::string folded = fold_text(separate_heading_words(strip_brackets(heading)));
  const std::vector<std::string_view> words = split_text(folded, ' ');
  for (const HeadingPattern& pattern : kHeadingPatterns) {
    const auto is_allowed = [&](std::string_view word) {
      return contains_word(pattern.keywords, word) || contains_word(pattern.required, word) ||
             contains_word(pattern.modifiers, word);
    };
    if (has_role(kind, pattern.role) && contains_any_word(pattern.keywords, folded) &&
        (pattern.required.empty() || contains_any_word(pattern.required, folded)) &&
        std::ranges::all_of(words, is_allowed))
      return {pattern.role, contains_any_word("id simplified", folded) ? 1 : 0};
  }
  return {};
}

}  // namespace

std::string separate_heading_words(std::string_view heading) {
  std::string separated;
  for (std::size_t i = 0; i < heading.size(); ++i) {
    const char before = i > 0 ? heading[i - 1] : ' ';
    const bool after_small = before >= 'a' && before <= 'z';
    const bool after_letter = after_small || (before >= 'A' && before <= 'Z');
    const bool capital = heading[i] >= 'A' && heading[i] <= 'Z';
    if (heading[i] == '.' && i > 0 && is_initial(heading, i - 1) && is_initial(heading, i + 1)) continue;
    if (i > 1 && after_letter && heading.substr(i).starts_with("Share")) separated += ' ';
    if ((capital && after_small) || (is_digit(heading[i]) && after_letter) || heading[i] == '%')
      separated += ' ';
    separated += std::string_view("_-.:()[]").contains(heading[i]) ? ' ' : heading[i];
  }
  return separated;
}

bool is_metadata_heading(std::string_view heading) {
  const std::string folded = fold_text(separate_heading_words(heading));
  return contains_any_word(
      "id ids nr num number nummer code index order position rank row version cycle day days week weeks "
      "month year age wave duration length weight influence grade score pollscore rating error moe precision "
      "lead margin gap spread net diff change swing prev previous last vorp turnout participation size "
      "sample seats mandater approval approve disapprove best leader fips population",
      folded);
}

bool is_ambiguous_party_name(std::string_view heading) {
  const std::string folded = fold_text(heading);
  const std::size_t space = heading.find(' ');
  const std::string_view rest = space == std::string_view::npos ? "" : heading.substr(space + 1);
  // One word, or that and a territory's initials, as in "Change UK".
  if (contains_word("change progress", fold_text(heading.substr(0, space))) && rest.size() <= 3 &&
      std::ranges::all_of(rest, [](char it) { return it >= 'A' && it <= 'Z'; }))
    return true;
  return folded.ends_with(" for change") || folded.ends_with(" and order");
}

bool is_seat_count_heading(std::string_view heading) {
  return contains_word(
      "seats totalseats numberofseats seatcount seatswon members numberofmembers magnitude "
      "districtmagnitude mps mandates mandate mandat mandater antallmandater mandaty mandatos deputados "
      "diputados escanos sitze sieges seggi zetels paikat elected",
      make_match_key(strip_brackets(heading)));
}

std::string_view get_table_kind_name(TableKind kind) {
  return split_text(enum_names(kind), ',')[static_cast<std::size_t>(kind)];
}

std::optional<TableKind> find_table_kind(std::string_view name) {
  const auto names = split_text(enum_names(TableKind{}), ',');
  const auto found = std::ranges::find(names, name);
  return found == names.end() ? std::nullopt : std::optional(static_cast<TableKind>(found - names.begin()));
}

std::string_view get_role_name(ColumnRole role) {
  return role < ColumnRole::party_column ? kRoleDefinitions[static_cast<std::size_t>(role)].name : "";
}

std::optional<ColumnRole> find_role(std::string_view name) {
  const auto found = std::ranges::find(kRoleDefinitions, name, &RoleDefinition::name);
  return found == kRoleDefinitions.end()
             ? std::nullopt
             : std::optional(static_cast<ColumnRole>(found - kRoleDefinitions.begin()));
}

std::vector<ColumnRole> list_roles(TableKind kind) {
  std::vector<ColumnRole> roles;
  for (std::size_t role = 0; role < kRoleDefinitions.size(); ++role) {
    if (has_role(kind, static_cast<ColumnRole>(role))) roles.push_back(static_cast<ColumnRole>(role));
  }
  return roles;
}

HeadingRole infer_heading_role(std::string_view heading, TableKind kind) {
  constexpr std::size_t kMaxLength = 200;
  constexpr int kPerAttempt = 100;
  if (heading.size() > kMaxLength) return {};
  std::array<std::string, 4> keys = {make_match_key(strip_footnotes(heading)),
                                     make_match_key(strip_brackets(heading))};
  keys[2] = keys[1].substr(0, keys[1].size() - (keys[1].ends_with("pct") ? 3 : 0));
  keys[3] = keys[1];
  std::erase_if(keys[3], is_digit);
  // "P1" and "N2" are more likely parties than a probability and a sample.
  for (std::size_t attempt = 0; attempt < (keys[3].size() > 2 ? 4 : 3); ++attempt) {
    for (const HeadingRole& known : find_known_heading(keys[attempt])) {
      if (has_role(kind, known.role))
        return {known.role, kPerAttempt * static_cast<int>(attempt) + known.rank};
    }
  }
  HeadingRole inferred = match_heading_pattern(heading, kind);
  // A bilingual heading means what its first language does. "% Votes/Electors" is a ratio, not a translation.
  if (const std::size_t slash = heading.find_first_of("/|"); inferred.role == ColumnRole::none &&
                                                             slash != std::string_view::npos && slash > 3 &&
                                                             !heading.starts_with('%'))
    inferred = infer_heading_role(heading.substr(0, slash), kind);
  // The end of fieldwork outranks a plain date or a date of publication.
  if (inferred.role != ColumnRole::none && inferred.role != ColumnRole::end)
    inferred.rank = 4 * kPerAttempt + inferred.rank % kPerAttempt;
  return inferred;
}

QualifiedHeading split_qualified_heading(std::string_view heading) {
  struct Qualifier {
    ColumnRole holds;
    std::string_view words;
  };
  // The first that applies says what the column holds.
  static constexpr std::array<Qualifier, 7> kQualifiers = {{
      {ColumnRole::ignore,
       "lo low lower hi high upper min max change swing lead margin sd se error previous prev won correct "
       "called "
       "seats mandates diputados escanos sitze sieges mandatos mandater mandaty mandat seggi zetels"},
      {ColumnRole::two_party, "tpp 2pp twopp"},
      {ColumnRole::probability, "p prob probability win chance chances winprob winstate"},
      {ColumnRole::odds, "odds price"},
      {ColumnRole::share, "share pct percent percentage prozent"},
      {ColumnRole::votes, "votes votos voix stimmen erststimmen zweitstimmen"},
      {ColumnRole::none,
       "vote mean median est estimate pv primary raw pred predicted projected expected forecast actual "
       "result outcome"},
  }};
  const std::string parted = separate_heading_words(strip_footnotes(heading));
  const std::vector<std::string_view> words = split_text(parted, ' ');
  std::vector<std::string_view> name;
  QualifiedHeading qualified;
  std::size_t first = kQualifiers.size() - 1;
  for (std::size_t i = 0; i < words.size(); ++i) {
    std::string word = fold_text(words[i]);
    if (word == "two" && i + 1 < words.size() && fold_text(words[i + 1]) == "party") {
      i += i + 2 < words.size() && fold_text(words[i + 2]) == "preferred" ? 2 : 1;
      word = "tpp";
    }
    const auto found = std::ranges::find_if(
        kQualifiers, [&](const Qualifier& known) { return contains_word(known.words, word); });
    // A later year is more likely a part of a party's name.
    const bool year = word.size() == 4 && is_digit(word.back()) && word >= "1900" && word < "2050";
    if (found == kQualifiers.end() && !year) {
      name.push_back(words[i]);
    } else {
      qualified.qualifiers += word + ' ';
      if (!year) qualified.undated_qualifiers += word + ' ';
    }
    first = std::min<std::size_t>(first, found - kQualifiers.begin());
  }
  // "P1" is a name, and not the probability of "1".
  const bool nameless =
      std::ranges::all_of(name, [](std::string_view word) { return is_digit(word.front()); });
  // "FrP" is an abbreviation, and not the probability of "Fr".
  const bool is_abbreviation = heading.size() == 3 && heading[0] >= 'A' && heading[0] <= 'Z' &&
                               parted.size() == 4 && !is_digit(heading.back());
  if (qualified.qualifiers.empty() || is_abbreviation || (nameless && words.size() == name.size() + 1))
    return {.name = std::string(strip_footnotes(heading))};
  qualified.value_role = kQualifiers[first].holds;
  qualified.name = heading.contains(join_text(name, "")) ? join_text(name, "") : join_text(name, " ");
  return qualified;
}

}  // namespace hustings
