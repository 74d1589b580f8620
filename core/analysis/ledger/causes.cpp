#include "core/analysis/ledger/causes.h"

#include "core/model/program_log.h"

#include <map>

namespace hws {
namespace {

/// The first line of the shape that is the latest in the log for most of the stretch. One that was printed long before
/// the stretch says nothing about it.
std::optional<size_t> lineOfStretch(const ProgramLog& log, Range time, double slotSeconds)
{
    const double earliest = time.low - std::max(5 + 2 * slotSeconds, time.span() / 2);
    const auto next = size_t(std::ranges::upper_bound(log.times, time.low) - log.times.begin());
    struct Share {
        double seconds = 0;
        size_t firstLine = 0;
    };
    std::map<quint32, Share> shares;
    for (size_t place = next > 0 && log.times[next - 1] >= earliest ? next - 1 : next;
         place < log.size() && log.times[place] < time.high; ++place) {
        const double end = place + 1 < log.size() ? log.times[place + 1] : time.high;
        shares.try_emplace(log.shapeOf(place), Share{0, place}).first->second.seconds +=
            time.overlap({log.times[place], end});
    }
    const auto most = std::ranges::max_element(shares, {}, [](const auto& each) { return each.second.seconds; });
    if (most == shares.end() || most->second.seconds < time.span() / 4 || log.text->shape(most->first) == withheldLine)
        return std::nullopt;
    return most->second.firstLine;
}

QString gistOf(const ProgramLog& log, const std::vector<size_t>& places)
{
    constexpr qsizetype longest = 60;
    QString first = log.messageOf(places.front());
    const QString last = log.messageOf(places.back());
    const qsizetype shared = std::min<qsizetype>(std::ranges::mismatch(first, last).in1 - first.begin(), longest);
    if (shared == first.size() && shared == last.size())
        return first;
    const qsizetype wordsEnd = first.lastIndexOf(u' ', std::min(shared, first.size() - 1));
    return first.left(wordsEnd > 0 ? wordsEnd : longest) + u" …"_s;
}

std::optional<Ledger::Cause> causeOf(const Ledger& ledger, LedgerPart part, const ProgramLog& log, double toLog)
{
    struct Followers {
        std::vector<size_t> lines;
        double seconds = 0;
    };
    std::map<quint32, Followers> byShape;
    for (const Ledger::Stretch& stretch : ledger.timeline) {
        if (const std::optional<size_t> line = stretch.part == part
                                                   ? lineOfStretch(log, stretch.time.shifted(toLog), ledger.slotSeconds)
                                                   : std::nullopt) {
            byShape[log.shapeOf(*line)].lines.push_back(*line);
            byShape[log.shapeOf(*line)].seconds += stretch.time.span();
        }
    }
    // Many short stretches must not hide what the few long ones, and so most of the waste, follow.
    auto most =
        std::ranges::find_if(byShape, [&](const auto& each) { return 2 * each.second.seconds > ledger[part].seconds; });
    if (most == byShape.end())
        most = std::ranges::find_if(
            byShape, [&](const auto& each) { return 2 * std::ssize(each.second.lines) > ledger[part].count; });
    if (most == byShape.end())
        return std::nullopt;
    constexpr qsizetype longestLine = 200;
    const std::vector<size_t>& lines = most->second.lines;
    return Ledger::Cause{log.messageOf(lines.front()).left(longestLine), gistOf(log, lines), most->first,
                         std::ssize(lines), log.roles[lines.front()] == ProgramLog::Role::Step};
}

} // namespace

void findCauses(Ledger& ledger, const Run& run)
{
    if (!run.programLog)
        return;
    const double toLog = -run.programLog->shiftTo(run.samplers[ledger.devices.front().sampler]);
    for (const LedgerPart part : {LedgerPart::StartUp, LedgerPart::Stall, LedgerPart::Imbalance, LedgerPart::Tail})
        ledger[part].after = causeOf(ledger, part, *run.programLog, toLog);
}

} // namespace hws
