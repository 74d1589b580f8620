#pragma once

#include "core/sheets/sheet.h"

#include <QWidget>

class QBoxLayout;
class QPushButton;

namespace hws {

/// Sentences, each behind a sign for its tone. A long list shows its start, and more on request. The sentences must
/// outlive it.
class SentenceList : public QWidget
{
    Q_OBJECT

public:
    SentenceList(const Sentences& sentences, QWidget* parent);

    /// The lead of their box comes first, if it has one.
    void copyAll(const QString& lead) const;

signals:
    void followed(const hws::Link& link);

private:
    void showUpTo(size_t count);

    const Sentences& m_sentences;
    QBoxLayout* m_layout;
    QPushButton* m_more;
    size_t m_shown = 0;
};

} // namespace hws
