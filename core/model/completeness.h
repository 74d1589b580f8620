#pragma once

#include "core/model/quantities.h"

namespace hws {

/// Whether a time and an energy are whole. Each text says why its figure is not, and is empty where it is.
struct Completeness {
    QString timeDoubt;
    QString energyDoubt;

    bool isComplete() const { return timeDoubt.isEmpty() && energyDoubt.isEmpty(); }
    const QString& doubt(Quantity quantity) const { return this->*rowOf(quantity).doubt; }

    // The first doubt stays.
    void doubtEnergy(const QString& reason);
    void doubtBoth(const QString& reason);
    void add(const Completeness& part);
};

} // namespace hws
