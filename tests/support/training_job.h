#pragma once

#include "tests/support/smi_log.h"

namespace hws::test {

/// A simulated training on one GPU that begins at noon. It loads from 10 s to 30 s, and then takes 40 steps of 2 s and
/// 1,000 tokens at 500 W. After the 10th, 20th and 30th it saves for 10 s. It ends at 140 s, and the GPU's log at 200
/// s.
struct TrainingJob {
    struct Line {
        double time = 0;
        QByteArray text;
    };

    /// In seconds since 1970, to the text of a line.
    using Layout = std::function<QByteArray(double time, const QByteArray& text)>;

    static std::vector<Line> lines();
    static QByteArray gpuLog(double start = noon, double seconds = 200);
    static QByteArray log(const Layout& layout = pythonLine, double start = noon);

    static QByteArray pythonLine(double time, const QByteArray& text);
};

/// In UTC, by a format of QDateTime.
QByteArray stampOf(double time, const QString& format);

} // namespace hws::test
