#pragma once

#include "core/sheets/sheet.h"

namespace hws {

// The tiles, sentences and tables of a sheet under a heading. Pictures are left out.

QString sheetAsText(const QString& heading, const Sheet& sheet);
QString sheetAsMarkdown(const QString& heading, const Sheet& sheet);

} // namespace hws
