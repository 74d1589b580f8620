#pragma once

#include "views/charts/grid_rows.h"
#include "views/session/session.h"

class QPainter;
class QWidget;

namespace hws {

/// Paints the headings of a chart grid, and knows whose device info is open.
class SectionHeadings
{
public:
    /// `grid` lends its font and its palette.
    SectionHeadings(const Session& session, const QWidget& grid);

    /// After the runs have changed.
    void forgetHeaders() { m_headers.clear(); }

    int heightOf(const Section& section) const;
    /// Where a click opens the device info, in a heading that lies at `heading`.
    QRect infoButton(const QRect& heading) const;
    void paint(QPainter& painter, const GridRow& row, const QRect& rect, bool isCurrent);

    void toggleFacts(const Section& section);
    void closeFacts() { m_openFacts.clear(); }
    /// 0 while they are closed.
    int factsHeight(const Section& section);
    QWidget* newFactsTable(const Section& section, QWidget* parent);

private:
    const SamplerHeader& headerOf(size_t device);
    int titleHeight() const;
    void paintRunLines(QPainter& painter, const SamplerHeader& header, QRect line) const;

    const Session& m_session;
    const QWidget& m_grid;
    std::map<size_t, SamplerHeader> m_headers;
    /// By Section::id.
    std::set<QString> m_openFacts;
};

} // namespace hws
