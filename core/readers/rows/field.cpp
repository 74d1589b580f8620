#include "core/readers/rows/field.h"

#include "core/readers/units.h"

#include <QRegularExpression>

namespace hws {
namespace {

bool isOfPowerOrEnergy(const QString& unit)
{
    return unitScale(unit, u"W") || unitScale(unit, u"J");
}

/// "milli watts" or "kw h", around the word at `index`. A lone letter before a unit is as likely a name: "phase_u_w".
QString unitOfSeveralWords(const QStringList& words, qsizetype index)
{
    for (qsizetype first = std::max<qsizetype>(index - 2, 0); first < index; ++first) {
        const QString joined = words.mid(first, index - first + 1).join(QString());
        if ((words[first].size() > 1 || words[first] == u"w") && isOfPowerOrEnergy(joined))
            return unitSymbol(joined);
    }
    return {};
}

/// "Power/W" is in watts, and "gflops/W" is per watt.
bool isPerUnit(const QString& name)
{
    static const QRegularExpression quantity(
        uR"((power|consumption|energ|leistung|verbrauch|load|cpu|gpu|^[pe][\d_ ])[^/]*/[^/]*$|^[pe]/)"_s,
        QRegularExpression::CaseInsensitiveOption);
    return name.contains(u'/') && isOfPowerOrEnergy(name.section(u'/', -1)) && !name.contains(quantity);
}

} // namespace

Field Field::named(const QString& heading)
{
    static const QRegularExpression unitAtEnd(uR"(^(.*\S)\s*(?:\[([^\[\]]*)\]|\(([^()]*)\))$)"_s);
    // This makes full-width brackets and letters plain ones.
    const QRegularExpressionMatch match = unitAtEnd.match(heading.normalized(QString::NormalizationForm_KC));
    const QString unit = (match.captured(2) + match.captured(3)).trimmed();
    const bool isUnit = match.hasMatch() && (isKnownUnit(unit) || !unit.contains(u' '));
    return {heading, isUnit ? match.captured(1) : heading, isUnit ? unit : QString()};
}

std::optional<NamedField> findNamedField(const std::vector<Field>& fields, const QString& option)
{
    const auto indexOf = [&](const QString& name) -> std::optional<size_t> {
        for (const Qt::CaseSensitivity sensitivity : {Qt::CaseSensitive, Qt::CaseInsensitive}) {
            for (size_t index = 0; index < fields.size(); ++index) {
                if (name.compare(fields[index].heading, sensitivity) == 0 ||
                    name.compare(fields[index].name, sensitivity) == 0)
                    return index;
            }
        }
        const size_t number = name.toUInt();
        return number >= 1 && number <= fields.size() ? std::optional(number - 1) : std::nullopt;
    };
    if (option.isEmpty())
        return std::nullopt;
    if (const std::optional<size_t> index = indexOf(option.trimmed()))
        return NamedField{*index};
    const std::optional<size_t> index =
        option.contains(u':') ? indexOf(option.section(u':', 0, -2).trimmed()) : std::nullopt;
    return index ? std::optional(NamedField{*index, option.section(u':', -1).trimmed()}) : std::nullopt;
}

QString unitOfField(const Field& field)
{
    static const QStringList wordsBeforeOtherLetters{u"per"_s, u"disk"_s, u"io"_s, u"image"_s};
    static const QRegularExpression quantityOfLetter(u"temp|volt|current|time"_s,
                                                     QRegularExpression::CaseInsensitiveOption);
    if (!field.unit.isEmpty())
        return field.unit;
    const QStringList words = wordsOf(field.name);
    if (isPerUnit(field.name) ||
        std::ranges::any_of(words, [](const QString& word) { return wordsBeforeOtherLetters.contains(word); }))
        return {};
    // In "joules/token", what stands before the slash is not the unit.
    const qsizetype first = words.size() - wordsOf(field.name.section(u'/', -1)).size();
    for (qsizetype index = words.size() - 1; index >= first; --index) {
        if (QString unit = unitOfSeveralWords(words, index); !unit.isEmpty())
            return unit;
        const QString symbol = unitSymbol(words[index]);
        const bool isLetter = words[index].size() == 1 && symbol != u"%";
        // "phase_a" and "node_c" are no amperes and degrees.
        const bool isPlausible =
            !isLetter || field.name == u"W" ||
            (index > 0 && (symbol == u"W" || symbol == u"J" || field.name.contains(quantityOfLetter)));
        if (isKnownUnit(words[index]) && isPlausible && symbol != u"min")
            return symbol;
    }
    return {};
}

std::optional<int> numberAtEnd(const QString& text)
{
    static const QRegularExpression digitsAtEnd(u"(?<![0-9])[0-9]{1,6}$"_s);
    const QRegularExpressionMatch match = digitsAtEnd.match(text);
    return match.hasMatch() ? std::optional(match.captured().toInt()) : std::nullopt;
}

QStringList wordsOf(const QString& name)
{
    static const QRegularExpression between(uR"([^\p{L}\p{N}%]+|(?<=\p{Ll}{2})(?=\p{Lu}\p{Ll}))"_s);
    QStringList words = name.split(between, Qt::SkipEmptyParts);
    for (QString& word : words)
        word = word.toLower();
    return words;
}

bool isNamedAsTime(const Field& field)
{
    static const QStringList timeWords{u"time"_s,     u"timestamp"_s, u"timestamps"_s, u"datetime"_s,
                                       u"date"_s,     u"ts"_s,        u"elapsed"_s,    u"epoch"_s,
                                       u"unixtime"_s, u"uptime"_s,    u"zeit"_s,       u"stamp"_s};
    const QStringList words = wordsOf(field.name);
    if (words.isEmpty() || words.size() > 4)
        return false;
    const auto isTimeUnit = [](const QString& word) { return unitScale(word, u"s").has_value(); };
    return std::ranges::any_of(words, [](const QString& word) { return timeWords.contains(word); }) ||
           (words.first() == u"t" && (words.size() == 1 || isTimeUnit(words.last()))) ||
           (words.size() == 1 && unitSymbol(words.first()) == u"s" && words.first().size() > 1);
}

bool isNamedAsLimit(const Field& field)
{
    static const QRegularExpression limit(u"limit|powercap|(^|[^a-z])(cap|tdp|budget|pl[124])($|[^a-z])"_s,
                                          QRegularExpression::CaseInsensitiveOption);
    return field.name.contains(limit);
}

bool isAboutPower(const Field& field)
{
    static const QRegularExpression names(u"power|pwr|watt|energy|joule|totec"_s,
                                          QRegularExpression::CaseInsensitiveOption);
    return field.name.contains(names) || isOfPowerOrEnergy(unitOfField(field));
}

std::vector<size_t> possibleMeters(const std::vector<Field>& fields, const LogOptions& options)
{
    std::vector<size_t> meters;
    for (const QString& option : options.powerColumns + options.energyColumns) {
        if (const std::optional<NamedField> named = findNamedField(fields, option))
            meters.push_back(named->index);
    }
    if (!meters.empty())
        return meters;
    for (size_t index = 0; index < fields.size(); ++index) {
        if (isAboutPower(fields[index]) && !isNamedAsLimit(fields[index]))
            meters.push_back(index);
    }
    return meters;
}

} // namespace hws
