#include "core/model/quantities.h"

#include "core/model/phase.h"

namespace hws {
namespace {

std::optional<double> energyTimes(const Phase& phase, double factor)
{
    if (!phase.energy)
        return std::nullopt;
    return *phase.energy * factor;
}

const std::vector<QuantityRow>& quantityRows()
{
    static const std::vector<QuantityRow> rows{
        QuantityRow{.key = u"time"_s,
                    .dataKey = u"duration_s"_s,
                    .title = u"Time"_s,
                    .less = u"faster"_s,
                    .more = u"slower"_s,
                    .unit = [](const Factors&) { return u"s"_s; },
                    .measure = [](const Phase& phase, const Factors&) { return phase.duration; },
                    .doubt = &Completeness::timeDoubt},
        QuantityRow{.key = u"energy"_s,
                    .dataKey = u"energy_j"_s,
                    .title = u"Energy"_s,
                    .less = u"less energy"_s,
                    .more = u"more energy"_s,
                    .unit = [](const Factors&) { return u"J"_s; },
                    .measure = [](const Phase& phase, const Factors&) { return phase.energy; },
                    .doubt = &Completeness::energyDoubt},
        QuantityRow{.key = u"energy_above_idle"_s,
                    .dataKey = u"energy_above_idle_j"_s,
                    .title = u"Above idle"_s,
                    .less = u"less energy above idle"_s,
                    .more = u"more energy above idle"_s,
                    .unit = [](const Factors&) { return u"J"_s; },
                    .measure =
                        [](const Phase& phase, const Factors& factors) {
                            return phase.energy ? std::optional(*phase.energy - *factors.idleJoules) : std::nullopt;
                        },
                    .doubt = &Completeness::energyDoubt,
                    .option = u"--idle"_s,
                    .isGiven = [](const Factors& factors) { return factors.idleJoules.has_value(); },
                    .standsBesideEnergy = false},
        QuantityRow{.key = u"energy_per_work"_s,
                    .dataKey = u"energy_per_work_j"_s,
                    .title = u"For each unit of work"_s,
                    .less = u"less energy for each unit of work"_s,
                    .more = u"more energy for each unit of work"_s,
                    .unit = [](const Factors& factors) { return u"J/"_s + factors.work.value_or(Work()).unitOrWord(); },
                    .measure =
                        [](const Phase& phase, const Factors& factors) {
                            return phase.energy ? std::optional(*phase.energy / factors.work->amount) : std::nullopt;
                        },
                    .doubt = &Completeness::energyDoubt,
                    .option = u"--work"_s,
                    .isGiven = [](const Factors& factors) { return factors.work.has_value(); },
                    .standsBesideEnergy = false},
        QuantityRow{.key = u"cost"_s,
                    .dataKey = u"cost"_s,
                    .title = u"Cost"_s,
                    .less = u"cheaper"_s,
                    .more = u"dearer"_s,
                    .unit = [](const Factors& factors) { return factors.currency; },
                    .measure =
                        [](const Phase& phase, const Factors& factors) {
                            return energyTimes(phase, factors.pue * *factors.pricePerKwh / joulesPerKwh);
                        },
                    .doubt = &Completeness::energyDoubt,
                    .option = u"--price"_s,
                    .isGiven = [](const Factors& factors) { return factors.pricePerKwh.has_value(); }},
        QuantityRow{.key = u"carbon"_s,
                    .dataKey = u"carbon_g"_s,
                    .title = u"Carbon"_s,
                    .less = u"less carbon"_s,
                    .more = u"more carbon"_s,
                    .unit = [](const Factors&) { return u"g CO₂e"_s; },
                    .measure =
                        [](const Phase& phase, const Factors& factors) {
                            return energyTimes(phase, factors.pue * *factors.gramsPerKwh / joulesPerKwh);
                        },
                    .doubt = &Completeness::energyDoubt,
                    .option = u"--carbon"_s,
                    .isGiven = [](const Factors& factors) { return factors.gramsPerKwh.has_value(); }},
        QuantityRow{.key = u"waste"_s,
                    .dataKey = u"waste_percent"_s,
                    .title = u"Waste"_s,
                    .less = u"less waste"_s,
                    .more = u"more waste"_s,
                    .unit = [](const Factors&) { return u"%"_s; },
                    .measure =
                        [](const Phase& phase, const Factors&) {
                            return phase.waste && phase.energy > 0 ? std::optional(100 * *phase.waste / *phase.energy)
                                                                   : std::nullopt;
                        },
                    .doubt = &Completeness::energyDoubt,
                    .standsBesideEnergy = false,
                    .changesInPoints = true,
                    .absence = u"the recording does not show what the devices did in %1, so its waste is unknown"_s},
    };
    return rows;
}

} // namespace

QString QuantityRow::changeText(std::optional<double> change) const
{
    return changesInPoints ? hws::changeText(change).replace(u'%', u" points"_s) : hws::changeText(change);
}

const QuantityRow& rowOf(Quantity quantity)
{
    return quantityRows().at(size_t(quantity));
}

std::vector<Quantity> allQuantities()
{
    std::vector<Quantity> all;
    all.reserve(quantityRows().size());
    for (size_t row = 0; row < quantityRows().size(); ++row)
        all.push_back(Quantity(row));
    return all;
}

std::optional<Quantity> quantityOfKey(const QString& key)
{
    for (const Quantity quantity : allQuantities()) {
        if (rowOf(quantity).key == key)
            return quantity;
    }
    return std::nullopt;
}

std::vector<Quantity> givenQuantities(const Factors& factors)
{
    std::vector<Quantity> given = allQuantities();
    std::erase_if(given, [&](Quantity each) { return each <= Quantity::Energy || !rowOf(each).isGiven(factors); });
    return given;
}

std::vector<Quantity> quantitiesBesideEnergy(const Factors& factors)
{
    std::vector<Quantity> given = givenQuantities(factors);
    std::erase_if(given, [](Quantity each) { return !rowOf(each).standsBesideEnergy; });
    return given;
}

Figure figureOf(Quantity quantity, const Phase& phase, const Factors& factors)
{
    const QuantityRow& row = rowOf(quantity);
    return {quantity, row.isGiven(factors) ? row.measure(phase, factors) : std::nullopt, row.unit(factors),
            phase.completeness.*row.doubt};
}

} // namespace hws
