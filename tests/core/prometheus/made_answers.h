#pragma once

#include "tests/core/logs/log_text.h"
#include "tests/support/smi_log.h"

namespace hws::test {

/// A series with a sample every `step` seconds, from `from` to `to` seconds after noon.
struct MadeSeries {
    QByteArray name;
    /// As in "gpu=0 hpc_job=7".
    QByteArray labels;
    int from = 0;
    int to = 600;
    std::function<double(int)> value;
    int step = 30;

    QByteArray json() const
    {
        QByteArray text = "{\"metric\":{\"__name__\":\"" + name + '"';
        for (QByteArray label : labels.split(' '))
            text += ",\"" + label.replace("=", "\":\"") + '"';
        QByteArrayList points;
        for (int second = from; second <= to; second += step)
            points << '[' + QByteArray::number(qint64(noon) + second) + ",\"" + exactNumber(value(second)).toUtf8() +
                          "\"]";
        return text + "},\"values\":[" + points.join(',') + "]}";
    }
};

using MadeAnswer = QList<MadeSeries>;

inline std::function<double(int)> always(double value)
{
    return [value](int) { return value; };
}

inline std::function<double(int)> risingBy(double rate)
{
    return [rate](int second) { return 5e6 + rate * second; };
}

/// What dcgm-exporter says of a GPU that draws 200 W.
inline MadeAnswer busyGpu(const QByteArray& labels, int from, int to)
{
    const QByteArray all = "Hostname=n1 " + labels;
    return {MadeSeries{"DCGM_FI_DEV_POWER_USAGE", all, from, to, always(200)},
            MadeSeries{"DCGM_FI_DEV_TOTAL_ENERGY_CONSUMPTION", all, from, to, risingBy(200'000)},
            MadeSeries{"DCGM_FI_DEV_GPU_UTIL", all, from, to, always(95)}};
}

inline QByteArray answerText(const MadeAnswer& answer, const QByteArray& more = {})
{
    QByteArrayList series;
    for (const MadeSeries& each : answer)
        series << each.json();
    return "{\"status\":\"success\",\"data\":{\"resultType\":\"matrix\",\"result\":[" + series.join(',') + "]}" + more +
           '}';
}

/// "7: 120000 J, 8: 6000 J?", where the question mark stands for incomplete.
inline QString energiesOf(const Workspace& workspace)
{
    QStringList runs;
    for (const OpenRun& open : workspace.runs)
        runs << u"%1: %2 J%3"_s.arg(open.label, QString::number(open.summary->energy.value_or(-1), 'f', 0),
                                    open.summary->completeness.isComplete() ? QString() : u"?"_s);
    return runs.join(u", "_s);
}

} // namespace hws::test
