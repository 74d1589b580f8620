#include "core/readers/events_file.h"

#include "core/readers/event_layout.h"
#include "core/readers/line_pieces.h"
#include "core/readers/text_scan.h"

namespace hws {
namespace {

/// Takes the lines of a file in their order.
class EventRows
{
public:
    explicit EventRows(const QByteArray& head)
        : m_layout(eventLayoutOf(scan::viewOf(head)))
    {
    }

    void add(std::string_view text)
    {
        while (!text.empty())
            addLine(scan::lineContent(scan::takeLine(text)));
    }

    std::vector<WrittenEvent> finish() const
    {
        if (m_rows.empty())
            throw Error(u"it holds no events; write rows of time,name"_s);
        const bool asSpans = std::ranges::adjacent_find(m_rows, [](const EventRow& row, const EventRow& next) {
                                 return row.end && next.time.micros < row.end->micros;
                             }) != m_rows.end();
        std::vector<WrittenEvent> events;
        for (size_t index = 0; index < m_rows.size(); ++index) {
            const auto& [time, end, name] = m_rows[index];
            events.push_back({time, end && asSpans ? name + u"_start"_s : name});
            const bool isFollowedAtOnce =
                end && index + 1 < m_rows.size() && m_rows[index + 1].time.micros == end->micros;
            if (end && (asSpans || !isFollowedAtOnce))
                events.push_back({*end, asSpans ? name + u"_end"_s : u"(between)"_s});
        }
        return events;
    }

private:
    void addLine(std::string_view line)
    {
        constexpr size_t mostEvents = 2'000'000;
        ++m_line;
        if (holdsNoEvent(line))
            return;
        std::optional<EventRow> row = m_layout.parse(line);
        // A title or a header may stand above the rows, and the header may repeat where the file was appended to.
        if (!row && m_rows.empty() && !scan::isDigit(line.front()))
            m_header = line;
        else if (!row && line != m_header)
            refuse(u"\"%1\" is no row of time,name; a time is seconds from the start, Unix time or a date"_s.arg(
                scan::toText(line).left(60)));
        if (!row)
            return;
        if (startsOver(*row))
            refuse(u"the seconds start over here, and cannot tell which run they are of; write Unix time instead"_s);
        if (m_rows.size() == mostEvents)
            refuse(u"it has more than %1 events; keep those of the runs at hand"_s.arg(fixedNumber(mostEvents, 0)));
        m_rows.push_back(std::move(*row));
    }

    bool startsOver(const EventRow& row) const
    {
        return m_rows.size() > 1 && row.time.kind == Stamp::Kind::Elapsed && row.name == m_rows.front().name &&
               row.time.micros < m_rows.back().time.micros && m_rows[0].time.micros < m_rows[1].time.micros &&
               row.time.micros < m_rows[1].time.micros;
    }

    [[noreturn]] void refuse(const QString& message) const { throw Error({}, m_line, message); }

    EventLayout m_layout;
    std::vector<EventRow> m_rows;
    std::string m_header;
    qint64 m_line = 0;
};

} // namespace

bool looksLikeEvents(const QByteArray& head)
{
    const QByteArray lines = head.left(head.left(4096).lastIndexOf('\n') + 1);
    try {
        EventRows rows(lines);
        rows.add(scan::viewOf(lines));
        return head.contains(',') && std::ranges::none_of(rows.finish(), [](const WrittenEvent& event) {
                   return event.name.front().isDigit() || event.name.count(u' ') > 3;
               });
    } catch (const Error&) {
        return false;
    }
}

std::vector<WrittenEvent> readEvents(Input& input)
{
    constexpr size_t mostBytes = size_t{256} << 20U;
    return locatingErrors(input.path(), [&] {
        if (input.head().contains('\0'))
            throw Error(u"this is a binary file, and holds no events; write rows of time,name"_s);
        EventRows rows(input.head());
        LinePieces pieces([&](char* buffer, size_t capacity) { return input.read(buffer, capacity); },
                          size_t(input.sizeHint()));
        size_t bytes = 0;
        for (std::string piece; pieces.next(piece); rows.add(piece)) {
            bytes += piece.size();
            if (bytes > mostBytes || LinePieces::startsWithOverlongLine(piece))
                throw Error(u"it is over 256 MiB, or has a line of over 1 MiB, so it is no file of events"_s);
        }
        return rows.finish();
    });
}

} // namespace hws
