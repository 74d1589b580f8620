#include "core/readers/program_log/mllog.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace hws {
namespace {

/// Adds " name=1" for each number.
void addNumbersOf(QString& line, const QJsonObject& object)
{
    for (auto entry = object.begin(); entry != object.end(); ++entry) {
        if (entry->isDouble() && entry.key() != u"lineno")
            line += u" %1=%2"_s.arg(entry.key(), exactNumber(entry->toDouble()));
    }
}

} // namespace

std::optional<std::string_view> MlLog::recordOf(std::string_view line)
{
    constexpr std::string_view marker = ":::MLLOG ";
    constexpr size_t longestPrefix = 48;
    const size_t at = line.substr(0, longestPrefix + marker.size()).find(marker);
    return at == std::string_view::npos ? std::nullopt : std::optional(line.substr(at + marker.size()));
}

void MlLog::add(std::string_view record, WrittenLog& log)
{
    static const QRegularExpression edge(u"^(.+)_(?:(start|begin)|stop|end)$"_s);
    const QJsonObject json = QJsonDocument::fromJson(QByteArray(record.data(), qsizetype(record.size()))).object();
    const QString key = json[u"key"].toString();
    const QJsonValue value = json[u"value"];
    const QRegularExpressionMatch span = edge.match(key);
    QString line = key;
    std::optional<Stamp> stamp;
    if (const double millis = json[u"time_ms"].toDouble(); unixTimeScale(millis) == 1000) {
        stamp = {Stamp::Kind::Utc, 1000 * millis};
        if (value.isDouble() || value.isString())
            line += u'=' + (value.isDouble() ? exactNumber(value.toDouble()) : value.toString());
        addNumbersOf(line, value.toObject());
        addNumbersOf(line, json[u"metadata"].toObject());
    } else if (span.hasMatch()) {
        // LoadGen counts time_ms from its start, and gives the wall clock as the value.
        stamp = parseStamp(value.toString().toStdString());
    }
    if (!stamp || !stamp->hasTime || stamp->kind < Stamp::Kind::EitherDate)
        return;
    const quint32 added = log.addLine(stamp->micros, {stamp->kind}, line);
    const QString name = span.captured(1);
    // Several ranks may each begin a span, and only one end it.
    if (span.capturedLength(2) > 0)
        m_open.insert(name, m_open.value(name, added));
    else if (m_open.contains(name))
        log.spans.push_back({name, m_open.take(name), added});
}

} // namespace hws
