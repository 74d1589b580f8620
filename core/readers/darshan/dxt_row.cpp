#include "core/readers/darshan/dxt_row.h"

#include "core/readers/text_scan.h"

#include <array>
#include <cstring>
#include <limits>
#include <utility>

namespace hws {
namespace {

/// Reads each field of a row in one pass, since a trace has millions of rows. After any failure, nothing fits.
class DxtFields
{
public:
    explicit DxtFields(std::string_view line)
        : m_next(std::to_address(line.begin()))
        , m_end(std::to_address(line.end()))
    {
    }

    bool allFit() const { return m_allFit; }

    /// Whether the next field is `chosen`. It must otherwise be `other`.
    bool takeEither(std::string_view chosen, std::string_view other)
    {
        skipBlanks();
        const std::string_view rest(m_next, m_end);
        const bool isChosen = rest.starts_with(chosen);
        if (isChosen || rest.starts_with(other))
            m_next += isChosen ? chosen.size() : other.size();
        else
            m_allFit = false;
        endField(true);
        return isChosen;
    }

    /// Returns its length.
    size_t skipInteger()
    {
        skipBlanks();
        const char* first = m_next;
        while (m_next != m_end && (scan::isDigit(*m_next) || *m_next == '-'))
            ++m_next;
        endField(m_next != first);
        return size_t(m_next - first);
    }

    quint64 takeWhole()
    {
        skipBlanks();
        quint64 value = 0;
        const size_t digits = addDigits(value);
        endField(digits > 0 && digits <= std::numeric_limits<quint64>::digits10);
        return value;
    }

    /// The point is required: it is what tells a time from a length where a column is missing.
    double takeSeconds(size_t& decimals)
    {
        // Up to 15 digits and these powers are exact, so the quotient is rounded once, as the text would be.
        static constexpr std::array powers{1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};
        skipBlanks();
        const double sign = skip('-') ? -1 : 1;
        quint64 scaled = 0;
        const size_t digits = addDigits(scaled);
        decimals = skip('.') ? addDigits(scaled) : 0;
        endField(digits > 0 && digits <= 9 && decimals > 0 && decimals < powers.size());
        return m_allFit ? sign * double(scaled) / powers[decimals] : 0;
    }

private:
    void skipBlanks()
    {
        const char* next = m_next;
        while (m_end - next >= 4 && std::memcmp(next, "    ", 4) == 0)
            next += 4;
        while (next != m_end && scan::isBlank(*next))
            ++next;
        m_next = next;
    }

    bool skip(char character)
    {
        const bool found = m_next != m_end && *m_next == character;
        m_next += found ? 1 : 0;
        return found;
    }

    size_t addDigits(quint64& value)
    {
        const char* next = m_next;
        quint64 sum = value;
        for (; next != m_end && scan::isDigit(*next); ++next)
            sum = sum * 10 + quint64(*next - '0');
        value = sum;
        return size_t(next - std::exchange(m_next, next));
    }

    void endField(bool fits) { m_allFit = m_allFit && fits && (m_next == m_end || scan::isBlank(*m_next)); }

    const char* m_next;
    const char* m_end;
    bool m_allFit = true;
};

} // namespace

std::optional<DxtRow> parseDxtRow(std::string_view line, bool hasOffset)
{
    DxtFields fields(line);
    const bool isPosix = fields.takeEither("X_POSIX", "X_MPIIO");
    const quint64 rank = fields.takeWhole();
    const bool isWrite = fields.takeEither("write", "read");
    // The offset fills 16 columns, so a longer one runs into the segment number before it.
    constexpr size_t offsetWidth = 16;
    if (fields.skipInteger() <= offsetWidth && hasOffset)
        fields.skipInteger();
    const quint64 bytes = fields.takeWhole();
    size_t startDecimals = 0;
    size_t endDecimals = 0;
    const double start = fields.takeSeconds(startDecimals);
    const double end = fields.takeSeconds(endDecimals);
    if (!fields.allFit() || rank > quint64(std::numeric_limits<qint32>::max()))
        return std::nullopt;
    return DxtRow{.operation = {.start = start,
                                .end = std::max(start, end),
                                .bytes = bytes,
                                .rank = qint32(rank),
                                .layer = isPosix ? IoLayer::Posix : IoLayer::MpiIo,
                                .isWrite = isWrite},
                  .isWhole = endDecimals >= startDecimals};
}

} // namespace hws
