#pragma once

#include "core/workspace/charts/catalog.h"
#include "core/workspace/output/json_writer.h"

#include <QJsonObject>

namespace hws::oracle {

struct Question {
    QJsonObject fields;
    /// With the runs of "files".
    Workspace workspace;
    Catalog catalog;
};

/// What is drawn of each chart, and its figures, over "range" in that many pixel "columns".
void answerCharts(JsonWriter& json, const Question& question);

/// How each of the "numbers" is spelled, alone and in each of the "units".
void answerNumbers(JsonWriter& json, const Question& question);

/// What each of the "names" becomes in a spreadsheet and in a file name.
void answerNames(JsonWriter& json, const Question& question);

/// The labels of about "most" ticks on each of the "ranges".
void answerTicks(JsonWriter& json, const Question& question);

/// Which of the "names" each of the "searches" finds, in their natural order.
void answerSearches(JsonWriter& json, const Question& question);

/// The ids of the Timeline's rows, with these "pinned", "order" and "unfolded".
void answerRows(JsonWriter& json, const Question& question);

/// What each meter reads over the "range".
void answerMeasurements(JsonWriter& json, const Question& question);

/// The colours of the heatmap's cells and of their text, with "timeBins", "colorMap" and "amplify".
void answerColors(JsonWriter& json, const Question& question);

/// What importing each of the "texts" as custom_plots.json gives.
void answerImports(JsonWriter& json, const Question& question);

/// The sections of each view without the "hiddenRuns", "hiddenDevices" and "hiddenMetrics", which are indices.
void answerSections(JsonWriter& json, const Question& question);

} // namespace hws::oracle
