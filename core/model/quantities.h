#pragma once

#include "core/model/factors.h"

#include <vector>

namespace hws {

struct Completeness;
struct Phase;

/// What a run or a phase is measured in. Each has its row in quantities.cpp, in this order.
enum class Quantity { Time, Energy, EnergyAboveIdle, EnergyPerWork, Cost, Carbon, Waste };

/// Works out one number of a phase. A whole run is passed as one phase.
using Measure = std::optional<double> (*)(const Phase&, const Factors&);

/// The Summary, JSON, CSV, comparison, gate, sweep and trend all come from these rows. Less is better in each.
struct QuantityRow {
    /// As --fail-above and the key `quantity` spell it.
    QString key;
    /// For a run or a phase, in JSON and CSV.
    QString dataKey;
    QString title;
    /// What follows "12%" in a sentence.
    QString less;
    QString more;
    QString (*unit)(const Factors&) = nullptr;
    /// Is asked only where the quantity is given.
    Measure measure = nullptr;
    /// Which doubt of a phase makes this figure incomplete.
    QString Completeness::* doubt = nullptr;
    /// The option without which it has no value, and the test for that. Every run has the others.
    QString option;
    bool (*isGiven)(const Factors&) = [](const Factors&) { return true; };
    /// Otherwise it stands in a box of its own, and is compared only where an option or a limit names it.
    bool standsBesideEnergy = true;
    /// It is a share itself, so it changes by points and not by percent.
    bool changesInPoints = false;
    /// Why a run or a phase, which is %1, may have no such figure.
    QString absence;

    /// "+10.0%", or "+10.0 points"
    QString changeText(std::optional<double> change) const;
};

const QuantityRow& rowOf(Quantity quantity);
std::vector<Quantity> allQuantities();
std::optional<Quantity> quantityOfKey(const QString& key);

/// Those after the time and the energy that the factors give.
std::vector<Quantity> givenQuantities(const Factors& factors);
/// Those of them that are shown wherever the energy is.
std::vector<Quantity> quantitiesBesideEnergy(const Factors& factors);

struct Figure {
    Quantity quantity = Quantity::Time;
    std::optional<double> value;
    QString unit;
    /// Why it is incomplete; otherwise empty.
    QString doubt;
};

Figure figureOf(Quantity quantity, const Phase& phase, const Factors& factors);

} // namespace hws
