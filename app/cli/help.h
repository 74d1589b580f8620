#pragma once

#include "app/cli/options.h"

namespace hws::cli {

/// One screen of the common cases.
QString shortHelp(Program program);

/// Every action and setting. The man page is made from it.
QString fullHelp(Program program);

/// What the shell may offer, a word on each line. `words` are the command line up to the word that is being typed,
/// which is the last.
QString completions(Program program, const QStringList& words);

} // namespace hws::cli
