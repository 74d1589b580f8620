#include "core/opening/folder_choice.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace hws {
namespace {

using FileKind = LookedFile::Kind;

bool isGivenAsEvents(const QString& path, const LoadOptions& options)
{
    return std::ranges::any_of(options.log.eventFiles,
                               [&](const EventFile& events) { return QFileInfo(events.path) == QFileInfo(path); });
}

QString suffixOfName(const QString& path)
{
    return QFileInfo(withoutCompressionSuffix(path)).suffix();
}

} // namespace

FolderChoice::FolderChoice(const LookedInput& folder, const LoadOptions& options)
{
    FileKind best = FileKind::UntimedTable;
    QStringList names;
    for (const LookedFile& file : folder.files) {
        best = std::min(best, file.kind);
        names << file.path;
    }
    const QSet<QString> paths(names.cbegin(), names.cend());
    const QSet<QString> companions = companionsAmong(names);
    const FileKind worst = options.join ? std::max(best, FileKind::MeterlessTable) : best;
    for (const LookedFile& file : folder.files) {
        const QString unpacked = withoutCompressionSuffix(file.path);
        const bool isPackedCopy = unpacked != file.path && paths.contains(unpacked);
        // Beside folders of runs, a table is a list of their results.
        const bool isTaken = file.kind <= worst && !isPackedCopy && folder.folders.empty() && folder.recordings.empty();
        if (!isGivenAsEvents(file.path, options) && !companions.contains(file.path))
            (isTaken ? m_taken : m_others).push_back(&file);
    }
    for (const LookedFile* file : m_taken) {
        m_suffixes.insert(suffixOfName(file->path));
        m_patterns.insert(patternOfName(file->path));
    }
}

bool FolderChoice::mayBeOneRun() const
{
    QSet<QString> writers;
    for (const LookedFile* file : m_taken) {
        if (file->kind == FileKind::Log)
            writers.insert(file->writer);
    }
    return m_taken.size() == 1 || (!m_taken.empty() && writers.size() == std::ssize(m_taken));
}

bool FolderChoice::holdsEvents(const LookedFile& file) const
{
    // Notes and settings have dates in them too, and a damaged table has one in each row.
    static const QRegularExpression ofEvents(uR"(event|phase|stage|mark|\.[ct]sv$)"_s,
                                             QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression ofNoLog(uR"(\.([ct]sv|ya?ml|json|md|html?|xml|toml)$)"_s,
                                            QRegularExpression::CaseInsensitiveOption);
    const QString name = QFileInfo(withoutCompressionSuffix(file.path)).fileName();
    if (file.isProgramLog)
        return !name.contains(ofNoLog) && !isLost(file);
    return file.kind == FileKind::Events && name.contains(ofEvents);
}

bool FolderChoice::isLost(const LookedFile& file) const
{
    const bool isNumbered = patternOfName(file.path) != QFileInfo(withoutCompressionSuffix(file.path)).fileName();
    if (file.kind == FileKind::Foreign)
        return !file.problem.isEmpty() && isNumbered && m_patterns.contains(patternOfName(file.path));
    // A healthy job leaves these empty.
    static const QRegularExpression ofOutput(uR"((^|[-_.])((std)?(err|out)|errors?|output|slurm)([-_.]|$))"_s,
                                             QRegularExpression::CaseInsensitiveOption);
    if (QFileInfo(file.path).completeBaseName().contains(ofOutput) && !m_patterns.contains(patternOfName(file.path)))
        return false;
    return file.kind == FileKind::Stub && m_suffixes.contains(suffixOfName(file.path));
}

bool FolderChoice::mayBeMeantAsRun(const LookedFile& file) const
{
    const bool isUnreadable = file.kind == FileKind::MeterlessTable || file.kind == FileKind::UntimedTable ||
                              (file.kind == FileKind::Foreign && !file.problem.isEmpty() && !file.isProgramLog);
    return isUnreadable && m_suffixes.contains(suffixOfName(file.path));
}

bool FolderChoice::isAnotherRun(const LookedFile& file) const
{
    return m_taken.front()->kind != FileKind::Log || m_patterns.contains(patternOfName(file.path));
}

bool FolderChoice::isFailedLog(const LookedFile& file)
{
    static const QRegularExpression ofLog(
        uR"(^(?!.*(err|pid)).*(gpu|cpu|smi|dmon|dcgm|turbostat|rapl|power|energy|meter))"_s,
        QRegularExpression::CaseInsensitiveOption);
    return file.kind == FileKind::Stub && (file.isComplaint || QFileInfo(file.path).fileName().contains(ofLog));
}

QString patternOfName(const QString& path)
{
    return QFileInfo(withoutCompressionSuffix(path)).fileName().removeIf([](QChar each) { return each.isDigit(); });
}

QSet<QString> companionsAmong(const QStringList& paths)
{
    QSet<QString> companions;
    for (const Reader& reader : readers()) {
        for (const QString& path : reader.isCompanion ? paths : QStringList()) {
            if (reader.isCompanion(path, paths))
                companions.insert(path);
        }
    }
    return companions;
}

} // namespace hws
