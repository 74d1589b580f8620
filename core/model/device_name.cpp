#include "core/model/device_name.h"

#include <QRegularExpression>

namespace hws {

QString plainNameInRecord(const Sampler& sampler)
{
    static const QRegularExpression numbered(uR"(^([cg]pu)(\d*)(?:_([a-z]+)(\d+))?$)"_s);
    const Hardware& hardware = sampler.hardware;
    if (const QRegularExpressionMatch match = numbered.match(sampler.device.name); match.hasMatch())
        return u"%1 %2 %3 %4"_s
            .arg(match.captured(1).toUpper(), match.captured(2), match.captured(3), match.captured(4))
            .simplified();
    return hardware.kind == DeviceKind::Gpu && hardware.index && !hardware.isDetail() ? u"GPU %1"_s.arg(*hardware.index)
                                                                                      : sampler.device.name;
}

QString bareDeviceName(const Sampler& sampler)
{
    const QString& title = sampler.hardware.title;
    return DeviceKey{.name = title.isEmpty() ? plainNameInRecord(sampler) : title,
                     .occurrence = sampler.device.occurrence}
        .label();
}

QString deviceName(const Sampler& sampler)
{
    return sampler.device.rank ? u"Rank %1 · %2"_s.arg(sampler.device.rankText(), bareDeviceName(sampler))
                               : bareDeviceName(sampler);
}

QString deviceListText(const std::vector<Sampler>& samplers, const std::vector<size_t>& indices)
{
    QStringList names;
    for (const size_t index : indices)
        names << deviceName(samplers[index]);
    std::ranges::sort(names, naturalLess);
    return listText(names, 3);
}

QString deviceNoun(DeviceKind kind)
{
    if (kind == DeviceKind::Gpu || kind == DeviceKind::Cpu)
        return deviceKindName(kind).toUpper();
    return kind == DeviceKind::Node ? u"node"_s : u"device"_s;
}

QString shortModelName(QString model)
{
    static const QRegularExpression needless(
        uR"(\((R|TM)\)|\b(NVIDIA|AMD|Intel|Tesla|GeForce|Instinct|Data Center|GPU)\b|[- ](SXM|PCIE|NVL|OAM|\d+ ?GB).*)"_s,
        QRegularExpression::CaseInsensitiveOption);
    constexpr qsizetype longest = 16;
    model = model.remove(needless).simplified();
    return model.size() <= longest ? model : QString();
}

QString shortModelName(const Sampler& sampler)
{
    const Fact* model = sampler.hardware.kind == DeviceKind::Gpu ? findFact(sampler.facts, FactRole::Model) : nullptr;
    return model ? shortModelName(model->value) : QString();
}

} // namespace hws
