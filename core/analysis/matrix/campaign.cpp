#include "core/analysis/matrix/campaign.h"

#include <QDir>
#include <QHash>

#include <QRegularExpression>
#include <map>

namespace hws {
namespace {

struct NamedRun {
    const OpenRun* run = nullptr;
    QString path;
    QString folder;
    QStringList parts;
};

/// Without ".log" or ".dxt.txt", but with the dots of "lulesh2.0-gcc" and "cap-1.5".
QString withoutSuffixes(QString name, const QString& separator)
{
    for (bool isLast = true;; isLast = false) {
        const qsizetype dot = name.lastIndexOf(u'.');
        const QStringView suffix = QStringView(name).sliced(dot + 1);
        const auto fits = [&](QChar character) { return isLast ? character.isLetterOrNumber() : character.isLower(); };
        if (dot <= 0 || suffix.size() < (isLast ? 1 : 3) || !suffix.front().isLetter() ||
            !std::ranges::all_of(suffix, fits) || (!isLast && separator == u"."))
            return name;
        name.truncate(dot);
    }
}

const QRegularExpression& datePattern()
{
    static const QRegularExpression pattern(uR"((?<!\d)((?:19|20)\d\d)([-_.]?)([01]\d)\2([0-3]\d)(?!\d))"_s);
    return pattern;
}

/// The numbers of repeats are only labels, so nothing is fitted over them.
bool isRepeatWord(const QString& word)
{
    static const QStringList words{u"rep"_s, u"repeat"_s, u"repetition"_s, u"run"_s, u"trial"_s, u"seed"_s};
    return words.contains(word, Qt::CaseInsensitive);
}

/// Splits a name for which the user gave no categories. A date stays one part, and so does "rep-3", so that their
/// numbers are not mistaken for settings.
QStringList evidentParts(const QString& stem, const QString& separator)
{
    const QRegularExpressionMatch date =
        dateInName(stem).isValid() ? datePattern().match(stem) : QRegularExpressionMatch();
    QStringList parts;
    qsizetype start = 0;
    for (const QString& part : stem.split(separator)) {
        const bool isInDate = date.hasMatch() && start > date.capturedStart() && start < date.capturedEnd();
        if (!parts.isEmpty() && (isInDate || (isRepeatWord(parts.last()) && !part.isEmpty() && part.back().isDigit() &&
                                              part.front().isDigit())))
            parts.last() += separator + part;
        else
            parts << part;
        start += part.size() + separator.size();
    }
    return parts;
}

std::vector<NamedRun> splitNames(const std::vector<const OpenRun*>& runs, const MatrixOptions& options)
{
    const QString& separator = options.separator;
    const QDir current = QDir::current();
    std::vector<NamedRun> named;
    for (const OpenRun* run : runs) {
        const QString path = run->run->sources.empty() ? run->label : run->run->sources.front().path;
        const qsizetype slash = path.lastIndexOf(u'/');
        const QString stem = withoutSuffixes(path.sliced(slash + 1), separator);
        const bool isSameFolder = !named.empty() && named.back().path.lastIndexOf(u'/') == slash &&
                                  named.back().path.startsWith(QStringView(path).first(slash + 1));
        const QString folder =
            isSameFolder ? named.back().folder : QDir::cleanPath(current.absoluteFilePath(path.first(slash + 1)));
        QStringList parts{stem};
        if (!separator.isEmpty())
            parts = options.categories.isEmpty() ? evidentParts(stem, separator) : stem.split(separator);
        named.push_back({run, path, folder, parts});
    }
    return named;
}

/// As many as most names have parts.
QStringList numberedCategories(const std::vector<NamedRun>& named)
{
    std::map<qsizetype, size_t, std::greater<>> counts;
    for (const NamedRun& run : named)
        ++counts[run.parts.size()];
    const auto commonest = std::ranges::max_element(counts, {}, [](const auto& count) { return count.second; });
    QStringList names;
    while (commonest != counts.end() && names.size() < commonest->first)
        names << QString::number(names.size() + 1);
    return names;
}

std::vector<Warning> leaveOutMisfits(std::vector<NamedRun>& named, const QStringList& categories,
                                     const QString& separator)
{
    std::map<QString, Warning> byPath;
    std::erase_if(named, [&](const NamedRun& run) {
        if (run.parts.size() == categories.size())
            return false;
        byPath[run.path] = {WarningKind::FileName, 0,
                            u"the name has %1 between \"%2\", not %3, so it is left out of the matrix; rename it"_s.arg(
                                countText(run.parts.size(), u"part"_s), separator, QString::number(categories.size())),
                            run.path};
        return true;
    });
    std::vector<Warning> warnings;
    warnings.reserve(byPath.size());
    for (const auto& [path, warning] : byPath)
        warnings.push_back(warning);
    return warnings;
}

/// Where the runs lie in several folders, puts as much of each folder's path first as tells them apart.
bool prependFolders(std::vector<NamedRun>& named)
{
    std::set<QString> folders;
    for (const NamedRun& run : named)
        folders.insert(run.folder);
    if (folders.size() < 2)
        return false;
    qsizetype depth = 0;
    for (std::set<QString> tails; tails.size() < folders.size();) {
        tails.clear();
        ++depth;
        for (const QString& folder : folders)
            tails.insert(folder.section(u'/', -depth));
    }
    for (NamedRun& run : named)
        run.parts.prepend(run.folder.section(u'/', -depth));
    return true;
}

/// Empty unless every value is a number with the same unit after it, as in "250W".
Values numbersOf(const QStringList& values)
{
    Values numbers;
    std::optional<QString> unit;
    for (const QString& value : values) {
        qsizetype digits = value.size();
        while (digits > 0 && (value[digits - 1].isLetter() || value[digits - 1] == u'%'))
            --digits;
        bool isNumber = false;
        numbers.push_back(value.first(digits).toDouble(&isNumber));
        if (!isNumber || unit.value_or(value.sliced(digits)) != value.sliced(digits))
            return {};
        unit = value.sliced(digits);
    }
    return numbers;
}

Category makeCategory(const QString& name, QStringList values)
{
    values.removeDuplicates();
    std::ranges::sort(values);
    std::ranges::stable_sort(values, naturalLess);
    if (isRepeatWord(name) || numbersOf(values).empty() ||
        std::ranges::all_of(values, [](const QString& value) { return dateInName(value).isValid(); }))
        return {name, values};
    std::ranges::stable_sort(values, {}, [](const QString& value) { return numbersOf({value}).front(); });
    return {name, values, numbersOf(values)};
}

} // namespace

QDate dateInName(const QString& name)
{
    const QRegularExpressionMatch date = datePattern().match(name);
    return {date.captured(1).toInt(), date.captured(3).toInt(), date.captured(4).toInt()};
}

QString Category::spokenName() const
{
    return name.toInt() > 0 ? u"file name field %1"_s.arg(name) : name;
}

QString placeText(const CategoryValues& where)
{
    QStringList parts;
    for (const auto& [name, value] : where)
        parts << (name.toInt() > 0 ? value : name + u' ' + value);
    return parts.join(u", ");
}

const QString& Campaign::value(size_t entry, size_t category) const
{
    return categories[category].values[entries[entry].place[category]];
}

CategoryValues Campaign::valuesApartFrom(size_t entry, const std::vector<size_t>& varied) const
{
    CategoryValues held;
    for (size_t category = 0; category < categories.size(); ++category) {
        if (std::ranges::find(varied, category) == varied.end())
            held.emplace_back(categories[category].name, value(entry, category));
    }
    return held;
}

std::vector<PeerSet> Campaign::groupsVarying(const std::vector<size_t>& varied) const
{
    std::map<std::vector<qsizetype>, PeerSet> byHeld;
    for (size_t entry = 0; entry < entries.size(); ++entry) {
        std::vector<qsizetype> held = entries[entry].place;
        for (const size_t category : varied)
            held[category] = 0;
        byHeld[std::move(held)].push_back(entry);
    }
    std::vector<PeerSet> groups;
    groups.reserve(byHeld.size());
    for (auto& [held, group] : byHeld)
        groups.push_back(std::move(group));
    return groups;
}

Campaign placeRuns(const std::vector<const OpenRun*>& runs, const MatrixOptions& options)
{
    std::vector<NamedRun> named = splitNames(runs, options);
    QStringList names = options.categories.isEmpty() ? numberedCategories(named) : options.categories;
    Campaign campaign{.warnings = leaveOutMisfits(named, names, options.separator)};
    if (named.empty() && !campaign.warnings.empty())
        throw Error(
            u"no file name has %1 between \"%2\", such as %3 would need; check the categories and the separator"_s.arg(
                countText(names.size(), u"part"_s), options.separator, names.join(u',')));
    if (prependFolders(named))
        names.prepend(names.contains(u"folder") ? u"parent folder"_s : u"folder"_s);

    std::ranges::sort(named, {}, [](const NamedRun& run) { return std::tie(run.path, run.run->run->occurrence); });
    for (const NamedRun& run : named)
        campaign.entries.push_back({run.run});
    for (qsizetype index = 0; index < names.size(); ++index) {
        QStringList values;
        for (const NamedRun& run : named)
            values << run.parts[index];
        const Category& category = campaign.categories.emplace_back(makeCategory(names[index], values));
        QHash<QString, qsizetype> positions;
        for (const QString& value : category.values)
            positions.insert(value, positions.size());
        for (size_t entry = 0; entry < named.size(); ++entry)
            campaign.entries[entry].place.push_back(positions.value(values[qsizetype(entry)]));
    }
    std::ranges::stable_sort(campaign.entries, {}, &Campaign::Entry::place);
    return campaign;
}

} // namespace hws
