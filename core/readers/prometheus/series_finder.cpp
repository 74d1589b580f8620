#include "core/readers/prometheus/series_finder.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace hws::prometheus {
namespace {

// docs/prometheus.md states these.
constexpr size_t mostLevels = 32;
constexpr size_t mostLabels = 256;
constexpr size_t mostSeries = 2'000'000;
constexpr size_t mostAnswers = 100'000;
constexpr size_t mostTextBytes = size_t{1} << 20U;
constexpr size_t mostPointBytes = size_t{128} << 20U;

void refuseAbove(size_t count, size_t most, QStringView what)
{
    if (count > most)
        throw Error(
            u"the JSON has over %1 %2; ask Prometheus for less at a time, and save its answer as it comes"_s.arg(
                fixedNumber(double(most), 0), what));
}

} // namespace

std::optional<FoundSeries> SeriesFinder::next()
{
    std::optional<FoundSeries> found;
    while (!found && !m_hasEnded) {
        const bool hasText = m_at < m_text.size() || readMore();
        if (hasText && readToken(found))
            continue;
        m_hasEnded = true;
        if (hasText && !m_isDrained)
            report(WarningKind::Unreadable,
                   u"the answer is no JSON from byte %1 on"_s.arg(fixedNumber(double(m_passed + m_at), 0)),
                   u"fetch it again"_s);
        else if (hasText || !m_levels.empty() || m_input.isCut())
            report(WarningKind::Truncated, u"the answer is cut short, so series are missing"_s, u"fetch it again"_s);
    }
    return found;
}

bool SeriesFinder::readMore()
{
    constexpr size_t blockBytes = size_t{256} * 1024;
    m_passed += m_at;
    m_text.erase(0, std::exchange(m_at, 0));
    const size_t kept = m_text.size();
    m_text.resize(kept + blockBytes);
    m_text.resize(kept + m_input.read(m_text.data() + kept, blockBytes));
    m_isDrained = m_text.size() == kept;
    return !m_isDrained;
}

std::optional<size_t> SeriesFinder::distanceTo(char wanted, size_t from, size_t most, QStringView what)
{
    while (true) {
        const size_t place = m_text.find(wanted, m_at + from);
        from = std::min(place, m_text.size()) - m_at;
        refuseAbove(from, most, what);
        if (place != std::string::npos)
            return from;
        if (!readMore())
            return std::nullopt;
    }
}

bool SeriesFinder::readToken(std::optional<FoundSeries>& found)
{
    const char first = m_text[m_at];
    switch (first) {
    case '"':
        return !m_levels.empty() && readText();
    case '[':
    case '{':
        if (first == '{' || !takePoints())
            open(first == '{');
        return true;
    case ']':
    case '}':
        return close(first == '}', found);
    case ',':
        if (!m_levels.empty())
            m_levels.back().key.reset();
        [[fallthrough]];
    case ':':
    case ' ':
    case '\t':
    case '\r':
    case '\n':
        ++m_at;
        return true;
    default:
        return m_levels.empty() ? skipRemark() : readWord();
    }
}

bool SeriesFinder::readText()
{
    size_t length = 0;
    for (bool isEscaped = true; isEscaped;) {
        const std::optional<size_t> quote = distanceTo('"', length + 1, mostTextBytes, u"bytes in one text");
        if (!quote)
            return false;
        length = *quote;
        isEscaped = (m_at + length - m_text.find_last_not_of('\\', m_at + length - 1)) % 2 == 0;
    }
    const QString text = decoded(std::string_view(m_text).substr(m_at, length + 1));
    m_at += length + 1;
    if (Level& level = m_levels.back(); level.isObject && !level.key)
        level.key = text;
    else
        useText(text);
    return true;
}

/// A number, true, false or null, a character at a time: only one of them matters.
bool SeriesFinder::readWord()
{
    if (std::string_view("0123456789+-.Etruefalsn").find(m_text[m_at]) == std::string_view::npos)
        return false;
    if (m_text[m_at++] == 't' && keyAbove(0) == u"isPartial")
        report(WarningKind::Unfinished, u"the server says that its answer is partial"_s, u"fetch it again"_s);
    return true;
}

/// A comment around an answer, or the fence of one that was pasted from Markdown.
bool SeriesFinder::skipRemark()
{
    if (std::string_view("#/`").find(m_text[m_at]) == std::string_view::npos)
        return false;
    const std::optional<size_t> lineEnd = distanceTo('\n', 0, mostTextBytes, u"bytes in one text");
    m_at = lineEnd ? m_at + *lineEnd : m_text.size();
    return true;
}

/// Points hold neither a brace nor a colon, so their end is found without reading them.
bool SeriesFinder::takePoints()
{
    if ((keyAbove(0) != u"values" && keyAbove(0) != u"value") || m_isDrained)
        return false;
    const std::optional<size_t> brace = distanceTo('}', 0, mostPointBytes, u"bytes in one series");
    std::string_view text = std::string_view(m_text).substr(m_at, brace.value_or(0));
    text = text.substr(0, text.find(':'));
    const size_t last = text.rfind(']');
    if (last == std::string_view::npos)
        return false;
    m_levels.back().found.points = text.substr(0, last + 1);
    m_at += last + 1;
    return true;
}

void SeriesFinder::open(bool isObject)
{
    if (m_levels.empty())
        m_answers.emplace_back();
    else if (isObject && keyAbove(0) == u"metric")
        m_levels.back().found.hasLabels = true;
    m_levels.push_back({isObject});
    refuseAbove(m_levels.size(), mostLevels, u"levels of nesting");
    refuseAbove(m_answers.size(), mostAnswers, u"answers");
    ++m_at;
}

bool SeriesFinder::close(bool isObject, std::optional<FoundSeries>& found)
{
    if (m_levels.empty() || m_levels.back().isObject != isObject)
        return false;
    if (FoundSeries& own = m_levels.back().found; own.hasLabels && !own.points.empty()) {
        refuseAbove(++m_seriesCount, mostSeries, u"series");
        own.series.answer = m_answers.size() - 1;
        own.series.labels.pairs.shrink_to_fit();
        if (!std::ranges::is_sorted(own.series.labels.pairs))
            std::ranges::sort(own.series.labels.pairs);
        found = std::move(own);
    }
    m_levels.pop_back();
    ++m_at;
    return true;
}

QString SeriesFinder::decoded(std::string_view quoted)
{
    constexpr qsizetype mostKnownTexts = 100'000;
    const QByteArray bytes = QByteArray::fromRawData(quoted.data(), qsizetype(quoted.size()));
    if (const auto known = m_knownTexts.constFind(bytes); known != m_knownTexts.cend())
        return *known;
    if (m_knownTexts.size() > mostKnownTexts)
        m_knownTexts.clear();
    QString text = QString::fromUtf8(bytes.sliced(1, bytes.size() - 2));
    if (bytes.contains('\\'))
        text = QJsonDocument::fromJson('[' + bytes + ']').array().at(0).toString(text);
    return *m_knownTexts.insert(QByteArray(bytes.constData(), bytes.size()), printable(text));
}

void SeriesFinder::useText(const QString& text)
{
    constexpr qsizetype longestQuote = 300;
    const QStringView key = keyAbove(0);
    // An empty label is the same as none.
    if (text.isEmpty())
        return;
    if (keyAbove(1) == u"metric" && m_levels.back().isObject) {
        RecordedSeries& series = m_levels[m_levels.size() - 2].found.series;
        if (key == u"__name__")
            series.name = text;
        else
            series.labels.pairs.emplace_back(m_levels.back().key.value_or(QString()), text);
        refuseAbove(series.labels.pairs.size(), mostLabels, u"labels on one series");
    } else if (key == u"error") {
        report(WarningKind::Unreadable, u"Prometheus answered with an error: "_s + text.left(longestQuote), {});
    } else if (keyAbove(1) == u"warnings") {
        report(WarningKind::Unfinished, u"the answer may be partial, as Prometheus warns: "_s + text.left(longestQuote),
               {});
    }
}

QStringView SeriesFinder::keyAbove(size_t up) const
{
    if (up >= m_levels.size())
        return {};
    const std::optional<QString>& key = m_levels[m_levels.size() - 1 - up].key;
    return key ? QStringView(*key) : QStringView();
}

void SeriesFinder::report(WarningKind kind, const QString& problem, const QString& advice)
{
    constexpr size_t mostProblems = 5;
    // What follows a whole answer is the rest of another, whose time is unknown.
    if (m_levels.empty())
        m_answers.emplace_back();
    if (m_answers.back().problems.size() < mostProblems)
        m_answers.back().problems.push_back(warningWithAdvice(kind, 0, problem, advice));
}

} // namespace hws::prometheus
