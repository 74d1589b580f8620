#pragma once

#include <QString>

class QLabel;
class QWidget;

namespace hws {

// Qt guesses whether a text is HTML, and reads "&" as a mnemonic. A name from a file goes through one of these.

QLabel* plainLabel(const QString& text, QWidget* parent = nullptr);

/// A long name loses its middle, so that it pushes no button out of sight, and the tooltip has all of it.
void setShortenedText(QLabel& label, const QString& name);

/// printable(), but for the line breaks.
QString printableLines(const QString& text);

/// Keeps line breaks.
QString plainTooltip(const QString& text);

/// For menus, buttons, check boxes and tabs.
QString withoutMnemonic(const QString& text);

/// Qt takes "[*]" in the title of a window for the place of its mark of unsaved changes.
QString plainWindowTitle(const QString& text);

} // namespace hws
