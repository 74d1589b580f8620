#include "core/readers/rows/table_builder.h"

namespace hws {

void TableBuilder::setFields(const std::vector<Field>& fields)
{
    m_places.clear();
    m_keyPlaces.clear();
    std::map<QString, int> occurrences;
    for (size_t index = 0; index < fields.size(); ++index) {
        const Field& field = fields[index];
        const QString name = field.heading.toLower();
        const auto [known, isNew] = m_fieldsByName.try_emplace({name, occurrences[name]++}, m_table.fields.size());
        if (isNew)
            m_table.fields.push_back(field);
        if (field.use == Field::Use::Value || field.use == Field::Use::Text || field.use == Field::Use::Key)
            m_places.emplace_back(index + 1, known->second);
        if (field.use == Field::Use::Key)
            m_keyPlaces.push_back(index + 1);
    }
    requireRoom(0);
    for (RowGroup& group : m_table.groups) {
        group.columns.resize(m_table.fields.size());
        for (const auto& [place, field] : m_places)
            group.columns[field].padTo(group.size());
    }
}

void TableBuilder::startBlock(std::optional<double> stamp)
{
    // A date above a header belongs to the rows below both.
    const bool hadRows = !m_states.empty() && m_states[m_lastGroup].block == m_block;
    if (stamp || hadRows)
        m_blockStamp = stamp;
    ++m_block;
}

void TableBuilder::startSection(qint64 line, std::optional<double> stamp)
{
    m_table.sections.push_back({line, m_table.rowCount, m_table.otherLines.size()});
    startBlock(stamp);
}

void TableBuilder::addRow(const double* row, qint64 line)
{
    const size_t index = groupOf(row, line);
    RowGroup& group = m_table.groups[index];
    if (std::exchange(m_states[index].block, m_block) != m_block)
        group.blocks.push_back({group.size(), m_blockStamp, m_table.sections.size() - 1});
    const size_t expected = m_expectedRows / m_states.size();
    group.stamps.append(row[0], expected);
    for (const auto& [place, field] : m_places)
        group.columns[field].append(row[place], expected);
    ++m_table.rowCount;
    m_cellCount += m_places.size() + 1;
}

void TableBuilder::finish()
{
    requireRoom(0);
    for (RowGroup& group : m_table.groups) {
        for (CellColumn& column : group.columns)
            column.padTo(group.size());
    }
}

size_t TableBuilder::groupOf(const double* row, qint64 line)
{
    const auto isOf = [&](const Key& key) {
        return std::ranges::equal(key, m_keyPlaces, {}, {}, [&](size_t place) { return Words::bitsOf(row[place]); });
    };
    if (!m_states.empty() && isOf(m_states[m_states[m_lastGroup].next].key))
        return m_lastGroup = m_states[m_lastGroup].next;
    m_key.clear();
    for (const size_t place : m_keyPlaces)
        m_key.push_back(Words::bitsOf(row[place]));
    const auto [found, isNew] = m_groupsByKey.try_emplace(m_key, m_states.size());
    if (isNew) {
        m_states.push_back({m_key});
        m_table.groups.push_back({.line = line, .columns = std::vector<CellColumn>(m_table.fields.size())});
        requireRoom(line);
    }
    m_states[m_lastGroup].next = found->second;
    return m_lastGroup = found->second;
}

void TableBuilder::requireRoom(qint64 line) const
{
    constexpr size_t mostColumns = 4'000'000;
    // Headers that keep bringing new fields would leave a table of mostly empty cells.
    constexpr size_t mostPadding = 20;
    if (m_table.groups.size() * m_table.fields.size() > mostColumns)
        throw Error({}, line,
                    u"it has more than %1 pairs of device and column; check --device-column"_s.arg(
                        fixedNumber(mostColumns, 0)));
    if (m_table.rowCount * m_table.fields.size() > mostPadding * m_cellCount + mostColumns)
        throw Error({}, line, u"its columns keep changing; split it into a file for each header"_s);
}

} // namespace hws
