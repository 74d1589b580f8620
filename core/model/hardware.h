#pragma once

#include "core/model/text.h"

namespace hws {

enum class DeviceKind { Gpu, Cpu, Memory, Node, Other };

/// "gpu", "cpu", "memory", "node" or "other"
QString deviceKindName(DeviceKind kind);

/// What a sampler recorded, as its reader declared.
struct Hardware {
    enum class Share {
        /// Its energy counts, unless a device that it is part of has one.
        Whole,
        /// A closer look at other devices of the run, such as one core, or the tool's own total of them. It never
        /// counts, and has no peers.
        Detail,
        /// Nothing says whether it overlaps the others, so the run has no total.
        Unsettled,
    };

    DeviceKind kind = DeviceKind::Other;
    /// Empty where it is unknown.
    QString vendor;
    /// In plain words, where its recorded name is not: "GPU 0".
    QString title;
    /// Its number among its like on the node, and its UUID, where the file gives them.
    std::optional<int> index;
    QString serial;
    /// What its energy covers, together with that of its like: "GPU boards".
    QString domain = u"sampled devices"_s;
    /// The domain that contains it, should the run have an energy for that.
    QString partOf;
    Share share = Share::Whole;

    bool isDetail() const { return share == Share::Detail; }
};

} // namespace hws
