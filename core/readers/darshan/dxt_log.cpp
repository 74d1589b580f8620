#include "core/readers/darshan/dxt_log.h"

#include "core/readers/text_scan.h"

#include <limits>

namespace hws {
namespace {

/// The two values of "FIRST, label SECOND".
std::pair<std::string_view, std::string_view> splitAtLabel(std::string_view text, std::string_view label)
{
    const size_t position = text.find(label);
    if (position == std::string_view::npos)
        return {scan::trimmed(text), {}};
    return {scan::trimmed(text.substr(0, position)), scan::trimmed(text.substr(position + label.size()))};
}

} // namespace

DxtLog::DxtLog(QString path, qint64 sizeHint)
    : m_path(std::move(path))
{
    // Growing by doubling would hold the operations twice for a moment. Pages that stay unused cost nothing.
    constexpr qint64 shortestUsualRow = 72;
    m_trace.operations.reserve(size_t(sizeHint / shortestUsualRow));
}

void DxtLog::addLine(const DxtLine& line, qint64 number)
{
    m_line = number;
    std::string_view text = line.text;
    if (m_isOfCounters && !m_sections.isEmpty() && !text.starts_with('#')) {
        addCounterRow(line);
    } else if (line.isRow()) {
        if (m_sectionIsKnown)
            addRow(line);
    } else if (!line.hasLineBreak && !text.ends_with("Darshan log.") && !text.ends_with("***") && m_sectionIsKnown) {
        warn(WarningKind::Truncated, m_line, u"the file ends in the middle of a line"_s, u"convert the log again"_s);
    } else if (scan::skipPrefix(text, "#")) {
        addComment(scan::trimmed(text));
    } else {
        warn(WarningKind::Ignored, m_line,
             u"this line and any like it are neither comments nor operations, and were skipped"_s);
    }
}

void DxtLog::addComment(std::string_view comment)
{
    if (scan::skipPrefix(comment, "DXT,")) {
        addRecordComment(scan::trimmed(comment));
    } else if (comment.starts_with("Module")) {
        m_rowsHaveOffset = scan::contains(comment, "Offset");
    } else if (comment.ends_with(" module data") && !scan::contains(comment, ":")) {
        openSection(comment.substr(0, comment.find(' ')));
    } else if (comment.starts_with("no DXT module data")) {
        m_saysUntraced = true;
    } else if (comment.starts_with("*WARNING*")) {
        notePartialModule(comment);
    } else if (comment.starts_with("description of columns")) {
        m_isOfCounters = true;
    } else if (m_sections.isEmpty()) {
        if (const QString problem = m_header.addComment(comment); !problem.isEmpty())
            refuse(problem);
    }
}

void DxtLog::addCounterRow(const DxtLine& line)
{
    if (!m_sectionIsKnown)
        return;
    // A row ends in names, so one that has its eighth column has all its figures.
    if (!line.hasLineBreak && std::ranges::count(line.text, '\t') < 7) {
        warn(WarningKind::Truncated, m_line, u"the file ends in the middle of a line"_s, u"convert the log again"_s);
        return;
    }
    try {
        if (m_counters.add(line.text, m_header, m_trace))
            m_sectionHasRecord = true;
        else
            warn(WarningKind::Ignored, m_line, u"this line and any like it are no counters, and were skipped"_s);
    } catch (const Error& error) {
        refuse(error.message());
    }
}

/// "*WARNING*: The POSIX module contains incomplete data!"
void DxtLog::notePartialModule(std::string_view comment)
{
    const std::string_view module = splitAtLabel(splitAtLabel(comment, "The ").second, " module").first;
    if (module.starts_with("DXT_"))
        warn(WarningKind::Truncated, m_line,
             u"the trace is incomplete, as Darshan's buffer filled up, so totals are too low"_s,
             u"give DXT more memory"_s);
    else if (m_isOfCounters && CounterRows::readsModule(module))
        warn(WarningKind::Truncated, m_line,
             u"the %1 module is incomplete, as Darshan ran out of room for its records, so totals are too low"_s.arg(
                 scan::toText(module)),
             u"raise DARSHAN_MODMEM"_s);
}

void DxtLog::openSection(std::string_view module)
{
    closeRecord();
    m_sections << scan::toText(module);
    m_sectionHasRecord = false;
    m_isOfCounters = !module.starts_with("DXT_");
    m_sectionIsKnown = module == "DXT_POSIX" || module == "DXT_MPIIO" || CounterRows::readsModule(module);
    if (!m_sectionIsKnown && !m_isOfCounters)
        warn(WarningKind::Ignored, m_line, u"%1 was skipped; only POSIX and MPI-IO are read"_s.arg(m_sections.last()));
}

void DxtLog::addRecordComment(std::string_view comment)
{
    if (!m_sectionIsKnown)
        return;
    if (scan::skipPrefix(comment, "file_id:")) {
        openRecord(comment);
    } else if (scan::skipPrefix(comment, "rank:")) {
        const auto [rank, host] = splitAtLabel(comment, ", hostname:");
        const QByteArray key(host.data(), qsizetype(host.size()));
        if (!m_hostIndices.contains(key)) {
            m_hostIndices.insert(key, int(m_trace.hosts.size()));
            m_trace.hosts << scan::toText(host);
        }
        m_trace.hostOfRank.try_emplace(checkedRank(scan::number<int>(rank)), m_hostIndices.value(key));
    } else if (m_record && scan::skipPrefix(comment, "write_count:")) {
        const auto [writeText, readText] = splitAtLabel(comment, ", read_count:");
        const std::optional<quint32> writes = scan::number<quint32>(writeText);
        const std::optional<quint32> reads = scan::number<quint32>(readText);
        if (!writes || !reads)
            refuse(u"the counts of writes and reads are no whole numbers"_s);
        m_record->promisedRows = quint64(*writes) + *reads;
    }
}

void DxtLog::openRecord(std::string_view idAndName)
{
    closeRecord();
    const QByteArray key(idAndName.data(), qsizetype(idAndName.size()));
    if (!m_fileIndices.contains(key)) {
        m_fileIndices.insert(key, quint32(m_trace.files.size()));
        m_trace.files << scan::toText(splitAtLabel(idAndName, ", file_name:").second);
    }
    m_record = Record{.line = m_line, .file = m_fileIndices.value(key)};
    m_sectionHasRecord = true;
}

void DxtLog::closeRecord()
{
    const std::optional<Record> record = std::exchange(m_record, std::nullopt);
    if (!record || record->promisedRows == record->rows || (!record->promisedRows && record->rows > 0))
        return;
    if (!record->promisedRows)
        warn(WarningKind::Truncated, record->line, u"the file is cut in the head of this record"_s,
             u"convert the log again"_s);
    else if (record->rows < *record->promisedRows)
        warn(WarningKind::Truncated, record->line,
             u"the file is cut: this record has %1 of its %2, so totals are too low"_s.arg(
                 fixedNumber(double(record->rows), 0), countText(qint64(*record->promisedRows), u"operation"_s)),
             u"convert the log again"_s);
    else
        warn(WarningKind::Unreadable, record->line,
             u"this record has more operations than it states, so totals may be wrong"_s, u"convert the log again"_s);
}

void DxtLog::addRow(const DxtLine& line)
{
    std::optional<DxtRow> row =
        line.assumesOffset == m_rowsHaveOffset ? line.row : parseDxtRow(line.text, m_rowsHaveOffset);
    if (!line.hasLineBreak && !(row && row->isWhole)) {
        warn(WarningKind::Truncated, m_line, u"the file is cut in this operation, so totals are too low"_s,
             u"convert the log again"_s);
        return;
    }
    if (!row)
        refuse(
            u"this operation does not fit the columns of its \"# Module\" line, or its times have no decimal point"_s);
    if (!m_record)
        refuse(u"this operation belongs to no file"_s);
    if (row->operation.bytes > quint64(std::numeric_limits<qint64>::max()) - m_totalBytes)
        refuse(u"the lengths add up to more than 8 EiB"_s);
    checkedRank(row->operation.rank);
    m_totalBytes += row->operation.bytes;
    row->operation.file = m_record->file;
    m_trace.operations.push_back(row->operation);
    ++m_record->rows;
}

int DxtLog::checkedRank(std::optional<int> rank) const
{
    if (m_header.rankCount == 0)
        refuse(u"the header states no nprocs"_s);
    if (!rank || *rank < 0 || *rank >= m_header.rankCount)
        refuse(u"the rank is not one of the job's %1"_s.arg(m_header.rankCount));
    return *rank;
}

void DxtLog::explainWhatIsMissing()
{
    if (std::ranges::any_of(m_warnings, &Warning::losesData) || m_saysUntraced)
        return;
    const QString advice = u"convert the log again, with --show-incomplete"_s;
    if (m_sections.isEmpty() && !m_isOfCounters)
        warn(WarningKind::Truncated, m_line, u"the file ends before its first module"_s, advice);
    if (!m_sections.isEmpty() && !m_sectionHasRecord && m_sectionIsKnown)
        warn(
            WarningKind::Truncated, m_line,
            u"the parser refused the %1 module, which is incomplete, or the file is cut there"_s.arg(m_sections.last()),
            advice);
    for (const QString& module : std::as_const(m_header.modules)) {
        const bool isPrinted = m_isOfCounters ? CounterRows::readsModule(module.toStdString()) &&
                                                    (module != u"HEATMAP" || !m_counters.hasOnlyTotals())
                                              : module == u"DXT_POSIX" || module == u"DXT_MPIIO";
        if (isPrinted && !m_sections.contains(module))
            warn(WarningKind::Truncated, m_line, u"the file is cut before its %1 module"_s.arg(module), advice);
    }
}

DarshanLog DxtLog::finish()
{
    closeRecord();
    if (const QString problem = m_counters.finish(m_trace); !problem.isEmpty())
        warn(WarningKind::Truncated, m_line, problem, u"convert the log again"_s);
    if (!m_counters.skippedHeatmaps().isEmpty())
        warn(WarningKind::Ignored, 0,
             u"the heatmap of %1 was skipped; only POSIX, MPI-IO and STDIO are read"_s.arg(
                 listText(m_counters.skippedHeatmaps())));
    explainWhatIsMissing();
    return {std::move(m_header), std::move(m_trace), std::move(m_warnings), m_isOfCounters};
}

/// Only the first of each kind is kept, since one cut or one kind of stray line causes several.
void DxtLog::warn(WarningKind kind, qint64 line, const QString& problem, const QString& advice)
{
    if (std::ranges::find(m_warnings, kind, &Warning::kind) == m_warnings.end())
        m_warnings.push_back(warningWithAdvice(kind, line, problem, advice));
}

void DxtLog::refuse(const QString& problem) const
{
    throw Error(m_path, m_line, problem + u"; use the output of Darshan's parser as it is"_s);
}

} // namespace hws
