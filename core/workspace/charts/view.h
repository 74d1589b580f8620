#pragma once

#include "core/model/text.h"
#include "core/model/warning.h"

#include <vector>

namespace hws {

enum class Grouping { Rank, Device, Group };

/// One tab of charts.
struct View {
    QString name;
    /// Each is "group" or "group.metric". Empty stands for every metric; an empty list matches nothing.
    std::optional<QStringList> metrics;
    /// Outermost first, and never empty.
    std::vector<Grouping> groupBy{Grouping::Device};
    /// 0 for as many as fit at 480 pixels or more.
    int columns = 0;

    bool includes(const QString& group, const QString& metric) const;

    bool operator==(const View&) const = default;
};

struct ViewConfig {
    struct Mention {
        QString name;
        qint64 line = 0;
        QString file;
    };

    std::vector<View> views;
    /// Each mistake in the file, with its line and the valid choices.
    std::vector<Warning> warnings;
    /// Every entry of include_metrics, for unmatchedMetrics().
    std::vector<Mention> metricMentions;
};

/// Reads a views.yaml. Both throw Error for a file that is missing or is no YAML.
ViewConfig readViewConfig(const QString& path);
ViewConfig parseViewConfig(const QByteArray& yaml, const QString& path);

/// Clock, Memory, Energy and Power, Temperature.
std::vector<View> defaultViews();

/// The chart tabs: the built-in All, unless a view takes its name, and then the views.
std::vector<View> viewTabs(const std::vector<View>& views);

constexpr int mostViewColumns = 12;

QString groupingName(Grouping grouping);
std::optional<Grouping> groupingFromName(const QString& name);

} // namespace hws
