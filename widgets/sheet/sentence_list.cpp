#include "widgets/sheet/sentence_list.h"

#include "core/workspace/output/csv.h"
#include "widgets/common/theme.h"
#include "widgets/sheet/labels.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QLabel>
#include <QMouseEvent>
#include <QPainter>
#include <QPushButton>

namespace hws {
namespace {

constexpr size_t sentencesAtFirst = 8;
constexpr size_t sentencesOnRequest = 100;

/// A tick, a cross, a warning triangle or a dot, about the origin. They are drawn, as a font may lack them.
void paintToneSign(QPainter& painter, Sentences::Tone tone, const ChartColors& colors)
{
    using Tone = Sentences::Tone;
    painter.setPen(Qt::NoPen);
    if (tone == Tone::Neutral) {
        painter.setBrush(colors.axis);
        painter.drawEllipse(QPointF(), 2.5, 2.5);
        return;
    }
    if (tone == Tone::Doubt) {
        painter.setBrush(colors.doubt);
        painter.drawPolygon(QPolygonF({{0, -7.5}, {8, 6.5}, {-8, 6.5}}));
    } else {
        painter.setBrush(tone == Tone::Good ? colors.good : colors.bad);
        painter.drawEllipse(QPointF(), 7, 7);
    }
    painter.setPen(QPen(colors.background, 1.7, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    if (tone == Tone::Good)
        painter.drawPolyline(QPolygonF({{-3.2, 0.2}, {-1, 2.6}, {3.3, -2.4}}));
    else if (tone == Tone::Bad)
        painter.drawLines(QList<QLineF>{{-2.6, -2.6, 2.6, 2.6}, {-2.6, 2.6, 2.6, -2.6}});
    else
        painter.drawLines(QList<QLineF>{{0, -2.4, 0, 1.2}, {0, 4.1, 0, 4.2}});
}

/// One with a link is a button all over.
class SentenceRow : public QAbstractButton
{
public:
    SentenceRow(const Sentences::Sentence& sentence, QWidget* parent)
        : QAbstractButton(parent)
        , m_tone(sentence.tone)
        , m_isLink(!sentence.link.isEmpty())
    {
        QLabel* label = wrappingLabel(sentence.text, this);
        auto* layout = new QHBoxLayout(this);
        layout->setContentsMargins(26, margin, 6, margin);
        layout->addWidget(label, 1);
        setAccessibleName(sentence.text);
        setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
        setFocusPolicy(m_isLink ? Qt::TabFocus : Qt::NoFocus);
        if (!m_isLink) {
            label->setTextInteractionFlags(Qt::TextSelectableByMouse);
            return;
        }
        auto* hint = new QLabel(u"Show"_s, this);
        hint->setForegroundRole(QPalette::Link);
        layout->addWidget(hint, 0, Qt::AlignTop);
        setCursor(Qt::PointingHandCursor);
        setAttribute(Qt::WA_Hover);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        const ChartColors colors = ChartColors::of(palette());
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        if (m_isLink && (underMouse() || hasFocus())) {
            painter.setPen(withAlpha(colors.accent, hasFocus() ? 255 : 0));
            painter.setBrush(withAlpha(colors.accent, 28));
            painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 3, 3);
        }
        painter.translate(11, margin + (fontMetrics().height() / 2.0));
        paintToneSign(painter, m_tone, colors);
    }

    void keyPressEvent(QKeyEvent* event) override
    {
        if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
            click();
        else
            QAbstractButton::keyPressEvent(event);
    }

private:
    static constexpr int margin = 3;

    Sentences::Tone m_tone;
    bool m_isLink;
};

} // namespace

SentenceList::SentenceList(const Sentences& sentences, QWidget* parent)
    : QWidget(parent)
    , m_sentences(sentences)
    , m_layout(new QVBoxLayout(this))
    , m_more(new QPushButton(this))
{
    m_layout->setContentsMargins({});
    m_layout->setSpacing(1);
    m_layout->addWidget(m_more, 0, Qt::AlignLeft);
    m_more->setObjectName(u"more"_s);
    connect(m_more, &QPushButton::clicked, this, [this] { showUpTo(m_shown + sentencesOnRequest); });
    // A button that hides a line or two saves no room.
    const size_t count = sentences.sentences.size();
    showUpTo(count > sentencesAtFirst + 2 ? sentencesAtFirst : count);
}

void SentenceList::copyAll(const QString& lead) const
{
    QString text = lead.isEmpty() ? QString() : clipboardCell(lead) + u'\n';
    for (const Sentences::Sentence& sentence : m_sentences.sentences)
        text += clipboardCell(sentence.text) + u'\n';
    QGuiApplication::clipboard()->setText(text);
}

void SentenceList::showUpTo(size_t count)
{
    const std::vector<Sentences::Sentence>& all = m_sentences.sentences;
    for (; m_shown < std::min(count, all.size()); ++m_shown) {
        const Sentences::Sentence& sentence = all[m_shown];
        auto* row = new SentenceRow(sentence, this);
        m_layout->insertWidget(static_cast<int>(m_shown), row);
        if (sentence.link.isEmpty())
            continue;
        connect(row, &QAbstractButton::clicked, this, [this, link = sentence.link] { emit followed(link); });
        // The row takes the button's place in the order of the Tab key.
        setTabOrder(m_more, row);
        setTabOrder(row, m_more);
    }
    m_more->setText(u"Show More (%1 left)"_s.arg(all.size() - m_shown));
    m_more->setHidden(m_shown == all.size());
}

} // namespace hws
