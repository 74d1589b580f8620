#include "core/readers/hws/value_list.h"

#include "core/readers/hws/lines.h"
#include "core/readers/hws/number_list.h"

#include <cmath>
#include <limits>
#include <unordered_map>

namespace hws {
namespace {

constexpr double nullItem = std::numeric_limits<double>::quiet_NaN();

/// The words must outlive it.
class WordListBuilder
{
public:
    void addNull() { m_indicesOfItems.add(m_last = nullItem); }
    void repeatLast(size_t times) { m_indicesOfItems.add(m_last, times); }

    void add(std::string_view word)
    {
        const auto [entry, isNew] = m_indices.try_emplace(word, m_list.words.size());
        if (isNew)
            m_list.words.emplace_back(word);
        m_indicesOfItems.add(m_last = static_cast<double>(entry->second));
    }

    /// Quoted numbers count as numbers, except for masks too wide for a double to hold every bit.
    ValueList finish()
    {
        constexpr double widestExact = 0x1p53;
        m_list.values = m_indicesOfItems.finish();
        std::vector<std::optional<double>> numbers;
        for (const std::string& word : m_list.words) {
            const std::optional<double> number = parseNumber(word);
            if (!number || std::abs(*number) >= widestExact)
                return std::move(m_list);
            numbers.push_back(number);
        }
        return {.values = substituted(m_list.values, numbers)};
    }

private:
    ValueList m_list;
    Column::Builder m_indicesOfItems;
    double m_last = 0;
    std::unordered_map<std::string_view, size_t> m_indices;
};

bool isCertainlyPlain(std::string_view word)
{
    constexpr std::string_view punctuation = "_|./+- ";
    const auto isLetterOrDigit = [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
    };
    if (word.empty() || word.starts_with('|') || word == "-" || word.starts_with("- "))
        return false;
    return std::ranges::all_of(
        word, [&](char c) { return isLetterOrDigit(c) || punctuation.find(c) != std::string_view::npos; });
}

bool addItem(WordListBuilder& builder, std::string_view item)
{
    if (item.size() >= 2 && (item.starts_with('"') || item.starts_with('\'')) && item.back() == item.front()) {
        const std::string_view word = item.substr(1, item.size() - 2);
        if (std::ranges::any_of(
                word, [&](char c) { return c == item.front() || c == '\\' || static_cast<unsigned char>(c) < ' '; }))
            return false;
        builder.add(word);
    } else if (item == "null" || item == "Null" || item == "NULL" || item == "~") {
        builder.addNull();
    } else if (isCertainlyPlain(item)) {
        builder.add(item);
    } else {
        return false;
    }
    return true;
}

std::optional<ValueList> parseWordList(std::string_view items)
{
    WordListBuilder builder;
    for (size_t start = 0; start <= items.size();) {
        const size_t end = std::min(items.find(',', start), items.size());
        if (!addItem(builder, yaml_lines::trimmed(items.substr(start, end - start))))
            return std::nullopt;
        const size_t length = end + 1 - start;
        const size_t repeats = countRepeats(items, end + 1, length);
        builder.repeatLast(repeats);
        start += (repeats + 1) * length;
    }
    return builder.finish();
}

} // namespace

QString ValueList::text() const
{
    constexpr size_t mostItems = 256;
    QStringList items;
    for (size_t index = 0; index < std::min(values.size(), mostItems); ++index) {
        const double value = values[index];
        if (std::isnan(value))
            items.append(u"null"_s);
        else
            items.append(words.empty() ? exactNumber(value)
                                       : QString::fromStdString(words[static_cast<size_t>(value)]));
    }
    if (values.size() > mostItems)
        items.append(u"… %1 more"_s.arg(values.size() - mostItems));
    return u'[' + items.join(u", "_s) + u']';
}

std::optional<ValueList> parseFlowList(std::string_view items)
{
    if (yaml_lines::trimmed(items).empty())
        return ValueList{};
    if (std::optional<Column> numbers = parseNumberList(items))
        return ValueList{.values = std::move(*numbers)};
    return parseWordList(items);
}

std::optional<ValueList> valueListOf(const YamlNode& list)
{
    WordListBuilder builder;
    for (const YamlNode::Ptr& item : list.items) {
        if (item->isScalar())
            builder.add(item->scalar);
        else if (item->isNull())
            builder.addNull();
        else
            return std::nullopt;
    }
    return builder.finish();
}

Column substituted(const Column& wordIndices, const std::vector<std::optional<double>>& numbers)
{
    return wordIndices.transformed([&](double index) {
        return std::isnan(index) ? index : numbers[static_cast<size_t>(index)].value_or(nullItem);
    });
}

} // namespace hws
