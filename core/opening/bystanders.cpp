#include "core/opening/bystanders.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace hws {

bool isOwnOutput(const QByteArray& head)
{
    static const QRegularExpression start(
        uR"x(\A(<!DOCTYPE html>\n<html lang="en" data-drawn|<\?xml[^>]*>\s*<svg|run,(rank,device,group|type,rank|phase,quantity),|row,start_s,|kind,run,rank,|)x"
        uR"x(\{\s*"(format_version|_hws_\w+|custom_plots|traceEvents)"\s*:|)x"
        uR"x(## [^\n]+\n\n(([^\n]+\n\n)?- Duration: |### (Findings|Key differences|Verdict)|(- [^\n]+\n)+\n[^\n]+\n\n<details>)|[^\n]+\n=+\n\n))x"_s);
    const QString text = QString::fromUtf8(head.left(2000));
    // A heading that is underlined may as well be a program's banner.
    static const QRegularExpression sheet(
        uR"(\n=+\n\n((  [^\n]+\n\n)?  Duration: |Findings\n|Key differences\n|Verdict: ))"_s);
    const QRegularExpressionMatch match = start.match(text);
    return match.hasMatch() && (!match.captured().endsWith(u"=\n\n") || text.contains(sheet));
}

bool isSourceText(const QString& path, const QByteArray& head)
{
    static const QStringList suffixes =
        u"py ipynb sh bash zsh sbatch slurm pbs pl rb jl r m c cc cpp cu h hpp f90 rs go js ts md rst tex html htm"_s
            .split(u' ');
    return head.startsWith("#!") || suffixes.contains(QFileInfo(path).suffix(), Qt::CaseInsensitive);
}

} // namespace hws
