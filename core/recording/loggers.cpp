#include "core/recording/loggers.h"

namespace hws {
namespace {

QString nvidiaQuery(const QString& moreFields)
{
    return u"--query-gpu=timestamp,index,name,driver_version,power.draw,utilization.gpu%1 --format=csv -lms 100"_s.arg(
        moreFields);
}

QRegularExpression rowBelow(const QString& heading)
{
    return QRegularExpression(heading + uR"([^\n]*\n\s*\d[^\n]*[,\t][^\n]*\n)"_s);
}

} // namespace

const std::vector<Logger>& knownLoggers()
{
    using namespace std::chrono_literals;
    static const QString common = u",enforced.power.limit,clocks.sm,temperature.gpu,memory.used"_s;
    // amd-smi and xpu-smi stamp whole seconds, so a row must come a second after the end to lie beyond it.
    static const std::vector<Logger> loggers{
        Logger{u"nvidia-smi"_s, u"NVIDIA GPUs"_s,
               QStringList{nvidiaQuery(common + u",power.draw.instant,clocks_event_reasons.active"_s),
                           nvidiaQuery(common + u",power.draw.instant,clocks_throttle_reasons.active"_s),
                           nvidiaQuery(common + u",clocks_throttle_reasons.active"_s), nvidiaQuery({})},
               rowBelow(uR"(power\.draw)"_s), 1100ms, visibleNvidiaGpus},
        Logger{u"amd-smi"_s, u"AMD GPUs"_s,
               QStringList{u"metric -p -u -c -t -m -E --csv -w 1"_s, u"metric -p -u --csv -w 1"_s},
               rowBelow(u"socket_power"_s), 2300ms, visibleAmdGpus},
        Logger{u"xpu-smi"_s, u"Intel GPUs"_s,
               QStringList{u"dump --device -1 --metrics 0,1,2,3,8,18"_s, u"dump -d -1 -m 0,1,2,8"_s,
                           u"dump -d -1 -m 0,1"_s},
               rowBelow(u"DeviceId"_s), 2300ms, visibleIntelGpus},
        Logger{u"turbostat"_s, u"processors"_s,
               QStringList{
                   u"--quiet --Summary --interval 1 --show Time_Of_Day_Seconds,Busy%,Bzy_MHz,PkgTmp,PkgWatt,RAMWatt"_s,
                   u"--quiet --Summary --interval 1 --enable Time_Of_Day_Seconds"_s},
               rowBelow(uR"(Time_Of_Day_Seconds[^\n]*PkgWatt)"_s), 1200ms},
    };
    return loggers;
}

} // namespace hws
