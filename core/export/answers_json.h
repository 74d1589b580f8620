#pragma once

#include "core/workspace/answers.h"
#include "core/workspace/output/json_writer.h"

namespace hws {

// Both add keys to the open object, and none that no question has asked for.

void writeAnswers(JsonWriter& json, const Answers& answers);
void writeAnswers(JsonWriter& json, const Answers& answers, const QString& phase);

} // namespace hws
