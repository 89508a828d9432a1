// The simulations package.

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <optional>

#include "api/forecast/list_run.hpp"
#include "api/score/handlers.hpp"
#include "api/score/model_forecast.hpp"
#include "base/csv.hpp"
#include "base/error.hpp"
#include "simulate/replay.hpp"

namespace hustings {
namespace {

constexpr std::size_t kSliceCells = 600'000;

constexpr std::string_view kPackageReadme = R"(
Each file is UTF-8 CSV with one heading row. Chances and shares are fractions of 1.
Text that begins with = + - or @ has an apostrophe in front, so that a spreadsheet leaves it as text.

parties.csv        party (its id), name
seats.csv          seat (its id), name, region, weight; and two_party_chance, the chance that the first
                   bloc leads the two-party vote, where there is one
probabilities.csv  seat, party, probability: the chance of each party that stands
results.csv        seat, winner; and two_party where there is one. Only once there is a result.
winners.csv        simulation, then the winning party in each seat
totals.csv         simulation, then each party's seats, weighted
votes.csv          simulation, then each party's national vote; and two_party where there is one
two_party.csv      simulation, then the first bloc's two-party vote in each seat, where there is one
seat_votes.csv     seat, simulation, then each party's first-preference vote there, blank where it does not
                   stand. Only on request.

A row of the last five with the same number is the same simulated election. A probability too small for
the simulations to measure is worked out exactly instead, so it can differ a little from the count in
winners.csv, and is never 0.

To score the package again: hustings score probabilities.csv results.csv
)";

constexpr std::string_view kListPackageReadme = R"(
This election has party lists. totals.csv counts the whole chamber, and votes.csv is the list vote.
results.csv is seat, party, votes; and list_votes.csv is region, party, votes, where there are two ballots.
Where a district shares several seats, probabilities.csv is seat, party, seats, probability, and
district_seats.csv replaces winners.csv: simulation, then each party's seats in each district, as SEAT:PARTY.
A simulation that a pin excludes is left out. Scoring needs the electoral law:
hustings score probabilities.csv ELECTION
)";

std::string format_precise_number(double value) {
  std::array<char, 32> digits{};
  std::snprintf(digits.data(), digits.size(), "%.12g", value);
  return digits.data();
}

void append_integer(std::string& text, long number) {
  std::array<char, 24> digits{};
  text.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
}

/// To five places. There are millions to write, and printf would take most of the time.
void append_share(std::string& text, float share) {
  const std::size_t start = text.size() + 1;
  text += ',';
  // A leading 1 keeps the zeros after the point, and then gives way to the whole part.
  append_integer(text, 1'000'000 + std::lround(100'000 * std::clamp(share, 0.0F, 1.0F)));
  text[start] = text[start + 1];
  text[start + 1] = '.';
}

class SimulationPackage {
 public:
  SimulationPackage(Session& session, const msg::Setup& setup)
      : session_(session),
        setup_(setup),
        election_(session.get_election(setup.election)),
        definition_(election_.definition),
        model_(make_model_forecast(session, setup)),
        lists_(run_forecast(session, setup).scenario_simulation->lists) {
    if (lists_ && lists_->has_changed_rules)
      throw_input_error(
          "The simulations package holds only an election under its own rules, without joint lists.");
    for (const Party& party : definition_.parties) ids_.push_back(format_csv_cell(party.id));
  }

  [[nodiscard]] std::vector<std::string> list_files() const {
    std::vector<std::string> names = {"README.txt", "parties.csv", "seats.csv", "probabilities.csv"};
    if (election_.result) names.emplace_back("results.csv");
    if (election_.result && !election_.result->list_votes.empty()) names.emplace_back("list_votes.csv");
    names.insert(names.end(), {"totals.csv", "votes.csv",
                               has_multi_member_districts() ? "district_seats.csv" : "winners.csv"});
    if (has_two_party()) names.emplace_back("two_party.csv");
    return names;
  }

  [[nodiscard]] msg::ExportReply write_slice(const std::string& file, std::size_t from) const {
    if (file == "README.txt") return {.text = write_readme()};
    if (file == "parties.csv") return {.text = write_parties()};
    if (file == "seats.csv") return {.text = write_districts()};
    if (file == "probabilities.csv")
      return {.text = has_multi_member_districts() ? write_seat_probabilities() : write_probabilities()};
    if (file == "results.csv") return {.text = lists_ ? write_district_votes() : write_results()};
    if (file == "list_votes.csv") return {.text = write_list_votes()};
    if (file == "district_seats.csv") return write_district_seats(from);
    const bool by_seat = file == "winners.csv" || file == "two_party.csv";
    msg::ExportReply reply =
        write_draws(from, by_seat ? definition_.districts.size() : ids_.size(), make_row_writer(file));
    if (from > 0) return reply;
    std::string heading = "simulation";
    for (std::size_t i = 0; i < (by_seat ? definition_.districts.size() : ids_.size()); ++i)
      heading += ',' + (by_seat ? format_csv_cell(definition_.districts[i].id) : ids_[i]);
    reply.text.insert(0, heading + (file == "votes.csv" && has_two_party() ? ",two_party\n" : "\n"));
    return reply;
  }

 private:
  /// Appends the cells of one simulation, each after a comma.
  using RowWriter = std::function<void(std::string& text, const SimulationBlock& draws, std::size_t i)>;

  [[nodiscard]] bool has_two_party() const { return !model_.two_party_win.empty(); }

  [[nodiscard]] bool has_multi_member_districts() const {
    return lists_ && !definition_.system.is_mixed_member();
  }

  [[nodiscard]] std::string write_readme() const {
    return concat("Hustings simulations package, format 1\n", definition_.name, ", as of ",
                  model_.as_of->format_long(), ": ", format_count(setup_.sims, "simulation"), " from seed ",
                  setup_.seed, '\n', kPackageReadme, lists_ ? kListPackageReadme : "");
  }

  [[nodiscard]] std::string write_parties() const {
    std::string text = "party,name\n";
    for (std::size_t p = 0; p < ids_.size(); ++p)
      text += concat(ids_[p], ',', format_csv_cell(definition_.parties[p].name), '\n');
    return text;
  }

  [[nodiscard]] std::string write_districts() const {
    std::string text = concat("seat,name,region,weight", has_two_party() ? ",two_party_chance\n" : "\n");
    for (std::size_t s = 0; s < definition_.districts.size(); ++s) {
      const District& seat = definition_.districts[s];
      text += concat(format_csv_cell(seat.id), ',', format_csv_cell(seat.name), ',',
                     format_csv_cell(definition_.regions[seat.region].name), ',', seat.seat_count,
                     has_two_party() ? ',' + format_precise_number(model_.two_party_win[s]) : "", '\n');
    }
    return text;
  }

  [[nodiscard]] std::string write_probabilities() const {
    std::string text = "seat,party,probability\n";
    for (std::size_t s = 0; s < definition_.districts.size(); ++s) {
      for (std::size_t p = 0; p < ids_.size(); ++p) {
        if (const double chance = model_.prediction.win[s][p]; chance > 0)
          text += concat(format_csv_cell(definition_.districts[s].id), ',', ids_[p], ',',
                         format_precise_number(chance), '\n');
      }
    }
    return text;
  }

  [[nodiscard]] std::string write_results() const {
    std::string text = concat("seat,winner", has_two_party() ? ",two_party\n" : "\n");
    for (std::size_t s = 0; s < definition_.districts.size(); ++s) {
      const DistrictResult& seat = election_.result->districts[s];
      text += concat(format_csv_cell(definition_.districts[s].id), ',', seat.winner ? ids_[*seat.winner] : "",
                     has_two_party() ? "," : "",
                     has_two_party() && seat.two_party ? format_precise_number(*seat.two_party) : "", '\n');
    }
    return text;
  }

  [[nodiscard]] std::string write_seat_probabilities() const {
    std::string text = "seat,party,seats,probability\n";
    for (std::size_t district = 0; district < definition_.districts.size(); ++district) {
      for (std::size_t party = 0; party < ids_.size(); ++party) {
        const std::vector<double>& probabilities = lists_->forecast.area_seats[district][party];
        for (std::size_t count = 0; count < probabilities.size(); ++count) {
          if (probabilities[count] > 0 && probabilities[0] < 1)
            text += concat(format_csv_cell(definition_.districts[district].id), ',', ids_[party], ',', count,
                           ',', format_precise_number(probabilities[count]), '\n');
        }
      }
    }
    return text;
  }

  [[nodiscard]] std::string write_vote_rows(const std::string& area_id,
                                            std::span<const CandidateVotes> votes) const {
    std::string text;
    for (const CandidateVotes& entry : votes)
      text += concat(format_csv_cell(area_id), ',', ids_[entry.party], ',',
                     format_precise_number(entry.votes), '\n');
    return text;
  }

  [[nodiscard]] std::string write_district_votes() const {
    std::string text = "seat,party,votes\n";
    for (std::size_t district = 0; district < definition_.districts.size(); ++district)
      text +=
          write_vote_rows(definition_.districts[district].id, election_.result->districts[district].votes);
    return text;
  }

  [[nodiscard]] std::string write_list_votes() const {
    std::string text = "region,party,votes\n";
    for (std::size_t region = 0; region < definition_.regions.size(); ++region)
      text += write_vote_rows(definition_.regions[region].id, election_.result->list_votes[region]);
    return text;
  }

  [[nodiscard]] msg::ExportReply write_district_seats(std::size_t from) const {
    std::string heading = "simulation";
    std::vector<std::size_t> rows;  // of ListBlock::area_seats
    for (std::size_t index = 0; index < definition_.districts.size(); ++index) {
      const District& district = definition_.districts[index];
      for (PartyIndex party; party < ids_.size(); ++party) {
        if (definition_.parties[party].kind == PartyKind::other || !district.has_candidate(party)) continue;
        heading += ',' + format_csv_cell(concat(district.id, ':', definition_.parties[party].id));
        rows.push_back(index * ids_.size() + party);
      }
    }
    msg::ExportReply reply = write_draws(
        from, rows.size() + 1, [&](std::string& text, const SimulationBlock& block, std::size_t index) {
          // replay_model passes a ListBlock for an election with lists.
          const Grid<std::int16_t>& seats = static_cast<const ListBlock&>(block).area_seats;
          for (const std::size_t row : rows) append_integer(text += ',', seats[row][index]);
        });
    if (from == 0) reply.text.insert(0, heading + '\n');
    return reply;
  }

  [[nodiscard]] RowWriter make_row_writer(const std::string& file) const {
    if (file == "winners.csv") {
      return [this](std::string& text, const SimulationBlock& draws, std::size_t i) {
        for (std::size_t seat = 0; seat < draws.winners.get_row_count(); ++seat)
          (text += ',') += ids_[draws.winners[seat][i]];
      };
    }
    if (file == "totals.csv") {
      return [this](std::string& text, const SimulationBlock& draws, std::size_t i) {
        for (std::size_t party = 0; party < ids_.size(); ++party)
          append_integer(text += ',', draws.totals[party][i]);
      };
    }
    if (file == "votes.csv") {
      return [this](std::string& text, const SimulationBlock& draws, std::size_t i) {
        for (std::size_t party = 0; party < ids_.size(); ++party) append_share(text, draws.votes[party][i]);
        if (has_two_party()) append_share(text, draws.two_party[definition_.districts.size()][i]);
      };
    }
    return [](std::string& text, const SimulationBlock& draws, std::size_t i) {
      for (std::size_t seat = 0; seat < draws.winners.get_row_count(); ++seat)
        append_share(text, draws.two_party[seat][i]);
    };
  }

  [[nodiscard]] msg::ExportReply write_draws(std::size_t from, std::size_t width,
                                             const RowWriter& write_row) const {
    const auto all = static_cast<std::size_t>(setup_.sims);
    if (from >= all || from % kBlockSize != 0)
      throw_input_error("A slice must begin where the last one ended.");
    std::vector<std::string> blocks(std::max<std::size_t>(1, kSliceCells / (width * kBlockSize)));
    const std::size_t end = std::min(all, from + blocks.size() * kBlockSize);
    replay_model(session_, setup_, from, end, [&](const SimulationBlock& block, std::size_t) {
      std::string& text = blocks[(block.first - from) / kBlockSize];
      for (std::size_t i = 0; i < block.size; ++i) {
        append_integer(text, static_cast<long>(block.first + i + 1));
        write_row(text, block, i);
        text += '\n';
      }
    });
    msg::ExportReply reply;
    for (const std::string& text : blocks) reply.text += text;
    if (end < all) reply.next = static_cast<int>(end);
    return reply;
  }

  Session& session_;
  const msg::Setup& setup_;
  const Election& election_;
  const ElectionDefinition& definition_;
  ScoredForecast model_;
  std::shared_ptr<const ListRun> lists_;  ///< null without party lists
  std::vector<std::string> ids_;          ///< of the parties, as cells
};

/// The rows of seat_votes.csv for one district, after the heading if it is the first.
msg::ExportReply write_seat_votes_slice(Session& session, const msg::Setup& setup, std::size_t district) {
  const ForecastRun run = run_forecast(session, setup);
  const ElectionDefinition& definition = run.election.definition;
  if (district >= definition.districts.size())
    throw_input_error("A slice must begin where the last one ended.");
  msg::ExportReply reply;
  if (district == 0) {
    reply.text = "seat,simulation";
    for (const Party& party : definition.parties) reply.text += ',' + format_csv_cell(party.id);
    reply.text += '\n';
  }
  const DistrictDraws draws =
      replay_district(run.simulation, DistrictIndex(district), run.options.simulations);
  const std::vector<PartyIndex> parties = run.model.candidates.get_district_parties(district);
  const std::string seat_cell = format_csv_cell(definition.districts[district].id) + ',';
  std::vector<std::optional<double>> shares;
  for (std::size_t simulation = 0; simulation < run.options.simulations; ++simulation) {
    shares.assign(definition.parties.size(), std::nullopt);
    for (std::size_t candidate = 0; candidate < parties.size(); ++candidate)
      shares[parties[candidate]] =
          shares[parties[candidate]].value_or(0) + draws.shares[candidate][simulation];
    append_integer(reply.text += seat_cell, static_cast<long>(simulation + 1));
    for (const std::optional<double>& share : shares) {
      if (share) {
        append_share(reply.text, static_cast<float>(*share));
      } else {
        reply.text += ',';
      }
    }
    reply.text += '\n';
  }
  if (district + 1 < definition.districts.size()) reply.next = static_cast<int>(district + 1);
  return reply;
}

void check_seat_votes_setup(const msg::Setup& setup) {
  constexpr int kMaxSeatVoteSimulations = 500'000;  // one district's rows are one slice
  if (setup.sims > kMaxSeatVoteSimulations) {
    throw_input_error("seat_votes.csv holds at most ", format_integer(kMaxSeatVoteSimulations),
                      " simulations, not ", format_integer(setup.sims), '.');
  }
  if (!setup.scenario.pins.empty() || (setup.scenario.seat_pins && !setup.scenario.seat_pins->empty()))
    throw_input_error(
        "seat_votes.csv is not available with a given winner, whose seat's votes are not drawn.");
}

}  // namespace

msg::ExportReply answer_export(Session& session, const msg::ExportRequest& request) {
  if (request.seat_votes) check_seat_votes_setup(request.setup);
  const SimulationPackage package(session, request.setup);
  std::vector<std::string> files = package.list_files();
  if (request.seat_votes) files.emplace_back("seat_votes.csv");
  if (request.file.empty()) return {.files = files};
  if (!std::ranges::contains(files, request.file))
    throw_input_error("The package has no file \"", request.file, "\". It holds ", format_list(files), '.');
  msg::ExportReply reply = request.file == "seat_votes.csv"
                               ? write_seat_votes_slice(session, request.setup, request.from)
                               : package.write_slice(request.file, request.from);
  reply.files = files;
  return reply;
}

}  // namespace hustings
