#pragma once

#include "tests/support/programs.h"

namespace hws::test {

inline QString reportProgram()
{
    return QStringLiteral(HWS_REPORT_PROGRAM);
}

inline Finished callReport(const QStringList& arguments, const QString& prefix = {})
{
    return runProgram(reportProgram(), arguments, prefix);
}

} // namespace hws::test
