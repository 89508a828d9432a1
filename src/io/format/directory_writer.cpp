#include "io/format/directory_writer.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "base/text_folding.hpp"
#include "io/format/manifest.hpp"
#include "io/table/cells.hpp"
#include "json/document.hpp"

namespace hustings {
namespace {

using OutputRow = std::vector<std::string>;

std::string format_number_cell(std::optional<double> value) {
  if (!value) return "";
  const std::string text = format_exact_number(*value);
  return parse_number(text)->ambiguous_mark != 0 ? text + '0'
                                                 : text;  // so that 12.345 is not taken for thousands
}

/// Whether the share is exactly what some short percentage reads as.
bool is_short_percentage(std::optional<double> share) {
  return !share || convert_percentage(std::round(*share * 1e12) / 1e10) == *share;
}

std::string format_percentage_cell(std::optional<double> share) {
  return share && is_short_percentage(share) ? format_exact_number(std::round(*share * 1e12) / 1e10) + '%'
                                             : format_number_cell(share);
}

std::string format_date_cell(std::optional<Date> date) { return date ? date->to_iso() : ""; }
std::string format_flag_cell(bool set) { return set ? "yes" : ""; }

std::string format_time_cell(std::optional<Date> election_day, std::optional<int> minutes) {
  constexpr int kDay = 24 * 60;
  if (!election_day || !minutes) return "";
  const int within = (*minutes % kDay + kDay) % kDay;
  const auto two_digits = [](int number) { return concat(number / 10, number % 10); };
  return concat((*election_day + (*minutes - within) / kDay).to_iso(), ' ', two_digits(within / 60), ':',
                two_digits(within % 60));
}

class DirectoryWriter {
 public:
  explicit DirectoryWriter(const Election& election) : election_(election), contest_(election.definition) {}

  std::vector<UserFile> write_files() {
    write_districts();
    for (const ElectionResult& earlier : contest_.earlier_results) write_result(earlier, TableKind::earlier);
    if (election_.result) write_result(*election_.result, TableKind::result);
    write_byelections();
    write_member_changes();
    write_transitions();
    start_polls(false);
    for (const Poll& it : election_.polls) add_poll(it, nullptr);
    finish_table({TableKind::polls}, "polls");
    write_history();
    for (const ExternalForecast& it : election_.external_forecasts) write_external_forecast(it);
    for (const Odds& it : election_.odds) write_odds(it);
    write_outlines();
    if (!election_.parameters.empty()) files_.push_back({std::string(kParametersFile), election_.parameters});
    files_.insert(files_.begin(), {std::string(kManifestFile), write_manifest(election_, tables_)});
    return std::move(files_);
  }

 private:
  [[nodiscard]] std::string get_party_id(std::optional<PartyIndex> party) const {
    return party ? contest_.parties[*party].id : "";
  }

  [[nodiscard]] std::string join_party_ids(const std::vector<PartyIndex>& parties) const {
    std::vector<std::string_view> list;
    list.reserve(parties.size());
    for (const PartyIndex party : parties) list.push_back(contest_.parties[party].id);
    return join_text(list, "|");
  }

  void start_table(std::string_view headings) {
    rows_.assign(1, {});
    for (const std::string_view heading : split_text(headings, ' ')) rows_[0].emplace_back(heading);
  }

  void add_row(OutputRow row) { rows_.push_back(std::move(row)); }

  void add_party_headings() {
    for (const Party& party : contest_.parties) rows_[0].push_back(party.id);
  }

  void add_shares(OutputRow row, const PartialShares& shares) {
    const bool round = std::ranges::all_of(shares, is_short_percentage);
    for (const auto& share : shares)
      row.push_back(round ? format_percentage_cell(share) : format_number_cell(share));
    add_row(std::move(row));
  }

  /// Writes the rows as a table, without the columns that are empty throughout.
  void finish_table(TableEntry entry, const std::string& title) {
    if (rows_.size() == 1) return;
    std::vector<bool> used(rows_[0].size());
    for (std::size_t row = 1; row < rows_.size(); ++row) {
      rows_[row].resize(used.size());
      for (std::size_t column = 0; column < used.size(); ++column)
        used[column] = used[column] || !rows_[row][column].empty();
    }
    std::string text;
    for (const OutputRow& row : rows_) {
      for (std::size_t column = 0; column < used.size(); ++column) {
        if (!used[column]) continue;
        std::string cell = row[column];
        std::ranges::replace_if(cell, [](char letter) { return letter == '\t' || letter == '\n'; }, ' ');
        text += cell + '\t';
      }
      text.back() = '\n';
    }
    constexpr std::size_t kLongestName = 60;
    std::string stem = make_slug(title);
    std::erase_if(stem, [](char letter) { return (letter & 0x80) != 0; });
    stem.resize(std::min(stem.size(), kLongestName));
    entry.file = stem + ".csv";
    if (std::ranges::contains(files_, entry.file, &UserFile::name))
      entry.file = concat(stem, '-', files_.size(), ".csv");
    files_.push_back({entry.file, std::move(text)});
    tables_.push_back(std::move(entry));
  }

  void write_districts() {
    start_table("seat name aliases region weight retiring continuity column row parent");
    for (const District& seat : contest_.districts) {
      add_row({seat.id, seat.name, join_text({seat.aliases.begin(), seat.aliases.end()}, "|"),
               contest_.regions[seat.region].id, seat.seat_count == 1 ? "" : concat(seat.seat_count),
               get_party_id(seat.retiring), seat.continuity == 1 ? "" : format_number_cell(seat.continuity),
               seat.hex ? concat(seat.hex->column) : "", seat.hex ? concat(seat.hex->row) : "",
               seat.parent ? contest_.districts[*seat.parent].id : ""});
    }
    finish_table({TableKind::seats}, "seats");
    start_table("seat party candidate incumbent first_term byelection_winner defected_from leader");
    for (const District& seat : contest_.districts) {
      for (const Candidate& it : seat.candidates) {
        add_row({seat.id, get_party_id(it.party), it.name, format_flag_cell(it.incumbent),
                 format_flag_cell(it.first_term), format_flag_cell(it.byelection_winner),
                 get_party_id(it.defected_from), format_flag_cell(it.leader)});
      }
    }
    finish_table({TableKind::candidates}, "candidates");
    if (contest_.traits.empty()) return;
    start_table("seat");
    rows_[0].insert(rows_[0].end(), contest_.traits.begin(), contest_.traits.end());
    for (const District& seat : contest_.districts) {
      add_row({seat.id});
      for (const auto& trait : seat.traits) rows_.back().push_back(format_number_cell(trait));
    }
    finish_table({TableKind::traits}, "traits");
  }

  void add_district_result(DistrictIndex seat, const DistrictResult& it, std::optional<Date> election_day) {
    const std::string& code = contest_.districts[seat].id;
    const std::size_t first = rows_.size();
    // Rows of one name are read as one candidate unless their identities differ.
    const auto format_identity = [](const std::vector<CandidateVotes>& all, const CandidateVotes& entry) {
      const bool is_namesake =
          !entry.name.empty() && std::ranges::count(all, entry.name, &CandidateVotes::name) > 1;
      return is_namesake ? concat(&entry - all.data() + 1) : "";
    };
    for (const CandidateVotes& entry : it.votes)
      add_row({code, get_party_id(entry.party), entry.name, format_identity(it.votes, entry),
               format_number_cell(entry.votes), ""});
    for (const CandidateVotes& entry : it.final_pair)
      add_row({code, get_party_id(entry.party), entry.name, format_identity(it.final_pair, entry), "",
               format_number_cell(entry.votes)});
    if (rows_.size() == first && !it.winner && !it.two_party && !it.declared_at) return;
    if (rows_.size() == first) add_row({code, "", "", "", "", ""});
    rows_[first].insert(rows_[first].end(),
                        {it.winner ? get_party_id(it.winner) : "TBC", format_number_cell(it.two_party),
                         format_time_cell(election_day, it.declared_at)});
  }

  void write_result(const ElectionResult& it, TableKind kind) {
    const bool own = kind == TableKind::result;
    start_table("seat party candidate identity votes final winner two_party declared");
    for (DistrictIndex seat; seat < it.districts.size(); ++seat)
      add_district_result(seat, it.districts[seat], it.date);
    finish_table({.kind = kind, .name = it.name, .date = own ? std::nullopt : it.date},
                 own ? "result" : "earlier " + it.name);
    start_table("seat round from to votes");
    for (DistrictIndex seat; seat < it.districts.size(); ++seat) {
      int round = 0;
      for (const Transfer& transfer : it.districts[seat].transfers) {
        const OutputRow opening = {contest_.districts[seat].id, concat(++round), get_party_id(transfer.from)};
        for (const CandidateVotes& parcel : transfer.to)
          add_row({opening[0], opening[1], opening[2], get_party_id(parcel.party),
                   format_number_cell(parcel.votes)});
        if (transfer.exhausted > 0 || transfer.to.empty())
          add_row({opening[0], opening[1], opening[2], "exhausted", format_number_cell(transfer.exhausted)});
      }
    }
    finish_table({.kind = TableKind::transfers, .name = own ? std::nullopt : std::optional(it.name)},
                 own ? "transfers" : "transfers " + it.name);
    start_table("region party votes");
    for (RegionIndex region; region < it.list_votes.size(); ++region) {
      for (const CandidateVotes& entry : it.list_votes[region])
        add_row({contest_.regions[region].id, get_party_id(entry.party), format_number_cell(entry.votes)});
    }
    finish_table({.kind = TableKind::list_votes, .name = own ? std::nullopt : std::optional(it.name)},
                 own ? "list votes" : "list votes " + it.name);
  }

  void write_transitions() {
    start_table("from date");
    add_party_headings();
    for (const VoterTransition& transition : election_.transitions)
      add_shares({get_party_id(transition.from), transition.date.to_iso()}, transition.shares);
    finish_table({TableKind::transitions}, "transitions");
  }

  void write_member_changes() {
    start_table("seat date change party member");
    const std::vector<std::string_view> kind_names = split_text(enum_names(ChangeKind{}), ',');
    for (const MemberChange& change : election_.changes) {
      add_row({contest_.districts[change.district].id, change.date.to_iso(),
               std::string(trim_spaces(kind_names[static_cast<std::size_t>(change.kind)])),
               get_party_id(change.party), change.member});
    }
    finish_table({TableKind::changes}, "changes");
  }

  void write_byelections() {
    start_table("seat party candidate identity votes final winner two_party declared date overlap");
    for (const ByElection& it : election_.byelections) {
      const std::size_t first = rows_.size();
      add_district_result(it.district, it.result, std::nullopt);
      for (std::size_t row = first; row < rows_.size(); ++row) {
        rows_[row].resize(rows_[0].size() - 2);
        rows_[row].insert(rows_[row].end(), {it.date.to_iso(), format_number_cell(it.overlap)});
      }
    }
    finish_table({TableKind::byelections}, "byelections");
  }

  void start_polls(bool past) {
    start_table(concat("pollster start end sample area ", past ? "elsewhere" : "seat", " two_party"));
    add_party_headings();
    rows_[0].emplace_back("undecided");
  }

  void add_poll(const Poll& it, const PastElection* past) {
    std::vector<std::string_view> area;
    area.reserve(it.regions.size());
    for (const RegionIndex region : it.regions) area.push_back(contest_.regions[region].id);
    if (it.whole_country) area = {"country"};
    PartialShares shares = it.shares;
    shares.push_back(it.undecided);
    add_shares({it.pollster, it.start.to_iso(), it.end.to_iso(), it.sample ? concat(*it.sample) : "",
                join_text(area, "|"),
                past != nullptr ? past->other_legislature
                : it.district   ? contest_.districts[*it.district].id
                                : "",
                format_percentage_cell(it.two_party)},
               shares);
  }

  void write_history() {
    start_table("name date called elsewhere government since federal two_party");
    add_party_headings();
    for (const PastElection& it : contest_.history) {
      add_shares({it.name, it.date.to_iso(), format_date_cell(it.called), it.other_legislature,
                  join_party_ids(it.government.parties), format_date_cell(it.government.since),
                  join_party_ids(it.government.federal), format_percentage_cell(it.two_party)},
                 it.shares);
    }
    finish_table({TableKind::history}, "history");
    start_polls(true);
    for (const PastElection& past : contest_.history) {
      for (const Poll& it : past.polls) add_poll(it, &past);
    }
    finish_table({TableKind::history_polls}, "history polls");
  }

  template <class Published>
  static TableEntry make_table_entry(TableKind kind, const Published& it) {
    TableEntry entry{.kind = kind, .name = it.name, .date = it.published};
    if (!(it.source.title + it.source.publisher + it.source.licence).empty()) entry.source = it.source;
    return entry;
  }

  void write_external_forecast(const ExternalForecast& it) {
    TableEntry entry = make_table_entry(it.seat_estimate ? TableKind::seat_estimates : TableKind::rival, it);
    if (it.seat_estimate) entry.pollster = it.seat_estimate->pollster;
    if (it.is_pool()) {
      entry.pooled = it.seat_estimate->pooled_names;
      entry.precision = it.seat_estimate->pool_precision;
    }
    start_table("seat party probability share");
    for (DistrictIndex seat; seat < it.districts.size(); ++seat) {
      const ExternalDistrictForecast& prediction = it.districts[seat];
      for (PartyIndex party; party < std::max(prediction.win.size(), prediction.shares.size()); ++party) {
        const auto get_party_value = [&](const std::vector<double>& all) {
          return all.empty() ? std::nullopt : std::optional(all[party]);
        };
        if (get_party_value(prediction.win) > 0.0 || get_party_value(prediction.shares) > 0.0 ||
            std::ranges::contains(it.named, party)) {
          add_row({contest_.districts[seat].id, get_party_id(party),
                   format_number_cell(get_party_value(prediction.win)),
                   format_number_cell(get_party_value(prediction.shares))});
        }
      }
    }
    finish_table(entry, "rival " + it.name);
    start_table("seat winner two_party");
    for (DistrictIndex seat; seat < it.districts.size(); ++seat) {
      const ExternalDistrictForecast& prediction = it.districts[seat];
      if (prediction.winner || prediction.two_party)
        add_row({contest_.districts[seat].id, get_party_id(prediction.winner),
                 format_number_cell(prediction.two_party)});
    }
    finish_table(entry, "rival " + it.name);
    start_table("party seats");
    for (PartyIndex party; party < it.totals.size(); ++party) {
      if (it.totals[party]) add_row({get_party_id(party), format_number_cell(it.totals[party])});
    }
    finish_table(entry, "rival " + it.name + " totals");
    write_list_forecast(it, entry);
  }

  void write_list_forecast(const ExternalForecast& it, const TableEntry& entry) {
    start_table("party share");
    for (PartyIndex party; party < it.votes.size(); ++party) {
      if (it.votes[party]) add_row({get_party_id(party), format_number_cell(it.votes[party])});
    }
    finish_table(entry, "rival " + it.name + " votes");
    start_table("seat party seats probability");
    for (DistrictIndex district; district < it.districts.size(); ++district) {
      const ExternalDistrictForecast& forecast = it.districts[district];
      const std::string& id = contest_.districts[district].id;
      for (const PartyIndex party : it.named) {
        if (!forecast.seats.empty())
          add_row({id, get_party_id(party), format_number_cell(forecast.seats[party]), ""});
        if (forecast.seat_probabilities.empty()) continue;
        double count = 0;
        for (const double probability : forecast.seat_probabilities[party])
          add_row({id, get_party_id(party), format_number_cell(count++), format_number_cell(probability)});
      }
    }
    finish_table(entry, "rival " + it.name + " seats");
  }

  void write_odds(const Odds& it) {
    start_table("seat party odds");
    for (DistrictIndex seat; seat < it.districts.size(); ++seat) {
      for (const Price& price : it.districts[seat])
        add_row({contest_.districts[seat].id, get_party_id(price.party), format_number_cell(price.decimal)});
    }
    finish_table(make_table_entry(TableKind::odds, it), "odds " + it.name);
  }

  void write_outlines() {
    if (election_.outlines.empty()) return;
    json::DocumentBuilder document;
    document.get_writer().add_member("type").set_string("FeatureCollection");
    document.get_writer().add_member("projected").set_boolean(true);
    for (const double value : election_.outline_projection)
      document.get_writer().add_member("projection").append_item().set_number(value);
    for (const Outline& outline : election_.outlines) {
      const json::Writer feature = document.get_writer().add_member("features").append_item();
      feature.add_member("type").set_string("Feature");
      feature.add_member("properties").add_member("seat").set_string(contest_.districts[outline.district].id);
      feature.add_member("geometry").add_member("type").set_string("Polygon");
      for (const std::vector<int>& ring : outline.rings) {
        const json::Writer points = feature.add_member("geometry").add_member("coordinates").append_item();
        for (std::size_t i = 0; i < ring.size(); i += 2) {
          const json::Writer point = points.append_item();
          point.append_item().set_integer(ring[i]);
          point.append_item().set_integer(ring[i + 1]);
        }
      }
    }
    files_.push_back({"outlines.geojson", document.to_json()});
    tables_.push_back({TableKind::outlines, files_.back().name});
  }

  const Election& election_;
  const ElectionDefinition& contest_;
  std::vector<OutputRow> rows_;
  std::vector<TableEntry> tables_;
  std::vector<UserFile> files_;
};

}  // namespace

std::vector<UserFile> write_election_directory(const Election& election) {
  return DirectoryWriter(election).write_files();
}

}  // namespace hustings
