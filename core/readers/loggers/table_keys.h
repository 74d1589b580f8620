#pragma once

#include "core/model/hardware.h"
#include "core/readers/rows/header.h"

namespace hws {

/// Marks the fields of a plain table that tell its devices, or its sensors, apart.
void chooseTableKeys(Header& header);

/// Its cells name what the table's one column of values holds in each row.
bool namesSensors(const Field& field);
bool namesHosts(const Field& field);
/// For certain, as "device" and "gpu_id" do.
bool namesDevices(const Field& field);
/// If it is a key at all, as "gpu" and "index" may be.
bool numbersDevices(const Field& field);

/// From words such as "gpu", "pkg" or "wall"; nothing where none says it.
std::optional<DeviceKind> kindInName(const QString& name);

} // namespace hws
