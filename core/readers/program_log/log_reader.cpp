#include "core/readers/program_log/log_reader.h"

#include "core/model/parallel.h"
#include "core/readers/event_layout.h"
#include "core/readers/line_pieces.h"
#include "core/readers/program_log/chrome_trace.h"
#include "core/readers/program_log/line_shape.h"
#include "core/readers/program_log/mllog.h"
#include "core/readers/text_scan.h"

#include <QRegularExpression>

namespace hws {
namespace {

constexpr qsizetype longestUnstampedPreamble = qsizetype{4} << 20U;

/// Takes out the sequences that colour a terminal, and makes a line of each state of a progress bar.
void makePlain(std::string& text)
{
    for (size_t at = text.find('\r'); at != std::string::npos; at = text.find('\r', at))
        text[at] = '\n';
    constexpr std::string_view noBreakSpace = "\u00A0";
    size_t kept = std::min(text.find('\x1b'), text.find(noBreakSpace));
    for (size_t at = kept; at < text.size(); ++at) {
        if (std::string_view(text).substr(at).starts_with(noBreakSpace))
            text[++at] = ' ';
        if (text[at] != '\x1b' || text[at + 1] != '[') {
            text[kept++] = text[at];
            continue;
        }
        for (at += 2; at < text.size() && text[at] >= ' ' && text[at] < '@';)
            ++at;
        if (at < text.size() && text[at] == '\n')
            --at;
    }
    text.resize(std::min(kept, text.size()));
}

/// Whole lines of a log, which any core takes apart.
class LogPiece
{
public:
    void parse()
    {
        makePlain(text);
        m_lines.clear();
        m_parts.clear();
        for (std::string_view rest = text; !rest.empty();)
            parseLine(scan::lineContent(scan::takeLine(rest)));
    }

    void addTo(WrittenLog& log, MlLog& records) const
    {
        std::string_view parts = m_parts;
        for (const Line& line : m_lines) {
            if (line.record.empty())
                log.addLine(line.micros, line.layout, parts.substr(0, line.shapeSize),
                            parts.substr(line.shapeSize, line.numbersSize));
            else
                records.add(line.record, log);
            parts.remove_prefix(line.shapeSize + line.numbersSize);
        }
    }

    std::string text;

private:
    struct Line {
        double micros = 0;
        StampLayout layout;
        size_t shapeSize = 0;
        size_t numbersSize = 0;
        /// Of MLPerf, in the place of all else.
        std::string_view record;
    };

    void parseLine(std::string_view line)
    {
        if (const std::optional<std::string_view> record = MlLog::recordOf(line)) {
            m_lines.push_back({.record = *record});
            return;
        }
        const std::optional<FoundStamp> stamped = m_stamps.find(line);
        if (!stamped)
            return;
        // A wrapper stamps lines that may have a stamp already. Its own is in UTC, and so needs no guess.
        const bool isWrapped = stamped->before.empty() && stamped->layout.kind == Stamp::Kind::Utc;
        const std::optional<FoundStamp> inner = isWrapped ? m_innerStamps.find(stamped->after) : std::nullopt;
        const FoundStamp& own = inner && !inner->layout.followsLabel ? *inner : *stamped;
        m_shape.read(own.before, own.after);
        m_parts.append(m_shape.shape()).append(m_shape.numbers());
        m_lines.push_back({stamped->micros, stamped->layout, m_shape.shape().size(), m_shape.numbers().size()});
    }

    LineStamps m_stamps;
    LineStamps m_innerStamps;
    LineShape m_shape;
    std::vector<Line> m_lines;
    /// The shape and the numbers of each line.
    std::string m_parts;
};

/// An excerpt states its spans by the numbers of their lines, which count from `firstLine`.
void readExcerptComments(std::string_view text, size_t firstLine, WrittenLog& log)
{
    while (!text.empty()) {
        std::string_view line = scan::lineContent(scan::takeLine(text));
        if (scan::skipPrefix(line, excerptDoubtLead))
            log.doubt = scan::toText(line);
        if (!scan::skipPrefix(line, excerptSpanLead))
            continue;
        const size_t first = firstLine + scan::number<quint32>(scan::takeWord(line)).value_or(0);
        const size_t last = firstLine + scan::number<quint32>(scan::takeWord(line)).value_or(0);
        if (first <= last && last < log.text->size())
            log.spans.push_back({scan::toText(scan::trimmed(line)), quint32(first), quint32(last)});
    }
}

/// A name that a person gave to a phase, and no sentence of a logger.
bool isPlainEventName(const QString& name, char separator)
{
    static const QRegularExpression ofLogger(
        uR"(^\d{3}[ \]:|]|\b(DEBUG|INFO|WARNING|WARN|ERROR|CRITICAL)\b\W+\w|^(\[[^\]]*\]|[-|]) )"_s);
    static const QRegularExpression twoNumbers(uR"(\d[^\d.]*\p{L}[^\d.]*[ :=]-?\d)"_s);
    return !name.contains(ofLogger) &&
           ((separator != blankSeparator && separator != '\t') || !name.contains(twoNumbers));
}

struct LineCounts {
    int stamped = 0;
    int eventRows = 0;
    /// The rows of a table have hardly a word.
    int worded = 0;
    /// Below the first stamped one.
    int others = 0;
    bool hasRecords = false;
};

LineCounts countLines(const QByteArray& head, const EventLayout& layout)
{
    static const QRegularExpression word(uR"(\p{L}{4})"_s);
    constexpr int enoughLines = 200;
    constexpr size_t longestRow = 400;
    std::string text = head.left(longestUnstampedPreamble).toStdString();
    makePlain(text);
    LineStamps stamps;
    LineCounts counts;
    for (std::string_view rest = text; !rest.empty() && counts.stamped < enoughLines;) {
        const std::string_view line = scan::lineContent(scan::takeLine(rest));
        counts.hasRecords |= MlLog::recordOf(line).has_value();
        if (holdsNoEvent(line))
            continue;
        const std::optional<FoundStamp> stamp = stamps.find(line);
        const bool isStamped = stamp.has_value();
        const QString words =
            stamp ? scan::toText(stamp->before) + scan::toText(stamp->after.substr(0, longestRow)) : QString();
        counts.worded += int(words.contains(word));
        counts.stamped += int(isStamped);
        counts.others += int(!isStamped && counts.stamped > 0 && !rest.empty());
        const std::optional<EventRow> row = isStamped ? layout.parse(line.substr(0, longestRow)) : std::nullopt;
        counts.eventRows +=
            int(row && isPlainEventName(layout.separator == '\t' ? words.trimmed() : row->name, layout.separator));
    }
    return counts;
}

} // namespace

bool isProgramLog(const QByteArray& head)
{
    if (head.startsWith(QByteArrayView(excerptHeader)) || isChromeTrace(head))
        return true;
    const EventLayout layout = eventLayoutOf(scan::viewOf(head).substr(0, Input::headSize));
    const LineCounts counts = countLines(head, layout);
    // Rows with separators that have a stray line among them are a damaged file of events, and that gets an error.
    return counts.hasRecords || 2 * counts.eventRows < counts.stamped ||
           (layout.separator == blankSeparator && counts.others > 0);
}

bool isEvidentProgramLog(const QByteArray& head)
{
    constexpr int fewestLines = 3;
    if (head.left(Input::headSize).contains('\0'))
        return false;
    const LineCounts counts = countLines(head, {});
    const bool hasSentences = counts.stamped >= fewestLines && 2 * counts.worded > counts.stamped;
    return (hasSentences || counts.hasRecords) && !isChromeTrace(head) && isProgramLog(head);
}

bool isProgramLog(Input& input, bool hasPhaseRules)
{
    if (const LineCounts counts = countLines(input.head(), {}); counts.stamped == 0 && !counts.hasRecords)
        input.extendHead(longestUnstampedPreamble);
    return isProgramLog(input.head()) ||
           (hasPhaseRules && eventLayoutOf(scan::viewOf(input.head())).separator == blankSeparator &&
            countLines(input.head(), {}).stamped > 0);
}

void readProgramLog(Input& input, WrittenLog& log)
{
    locatingErrors(input.path(), [&] {
        if (isChromeTrace(input.head()))
            return readChromeTrace(input, log);
        const bool isExcerpt = input.head().startsWith(QByteArrayView(excerptHeader));
        log.coversJob |= !isExcerpt || !input.head().left(2 * excerptHeader.size()).contains(excerptOfTrace.data());
        const size_t firstLine = log.text->size();
        LinePieces pieces([&](char* buffer, size_t capacity) { return input.read(buffer, capacity); },
                          size_t(input.sizeHint()));
        std::vector<LogPiece> inWork(input.workersFor(LinePieces::pieceSize));
        MlLog records;
        const auto finish = [&](size_t worker) {
            inWork[worker].addTo(log, records);
            if (isExcerpt)
                readExcerptComments(inWork[worker].text, firstLine, log);
        };
        parallelInOrder(inWork.size(), {[&](size_t worker) { return pieces.next(inWork[worker].text); },
                                        [&](size_t worker) { inWork[worker].parse(); }, finish});
    });
    ++log.fileCount;
}

} // namespace hws
