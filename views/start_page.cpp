#include "views/start_page.h"

#include "core/model/text.h"
#include "widgets/common/icons.h"
#include "widgets/common/plain_text.h"
#include "widgets/common/theme.h"

#include "core/readers/reader.h"
#include <QBoxLayout>
#include <QDir>
#include <QLabel>
#include <QListWidget>
#include <QPainter>
#include <QPushButton>

namespace hws {
namespace {

QLabel* centredLabel(const QString& text, QPalette::ColorRole role)
{
    QLabel* label = plainLabel(text);
    label->setAlignment(Qt::AlignCenter);
    label->setForegroundRole(role);
    return label;
}

} // namespace

StartPage::StartPage(QWidget* progress, QWidget* parent)
    : QWidget(parent)
    , m_progress(progress)
    , m_recentTitle(new QLabel(u"&Recent files"_s, this))
    , m_recent(new QListWidget(this))
    , m_choices(newChoices())
{
    QLabel* icon = centredLabel({}, QPalette::WindowText);
    icon->setPixmap(applicationIcon().pixmap(QSize(80, 80), devicePixelRatioF()));
    QLabel* title = centredLabel(u"hws-viewer"_s, QPalette::WindowText);
    QFont large = font();
    large.setPixelSize(fontMetrics().height() * 3 / 2);
    large.setBold(true);
    title->setFont(large);

    auto* column = new QWidget(this);
    column->setMaximumWidth(fontMetrics().height() * 42);
    auto* items = new QVBoxLayout(column);
    items->addStretch(2);
    items->addWidget(icon);
    items->addWidget(title);
    items->addWidget(centredLabel(u"Power, clocks and temperatures of your HPC runs"_s, QPalette::PlaceholderText));
    items->addSpacing(16);
    items->addWidget(m_choices);
    items->addWidget(m_progress);
    items->addStretch(3);
    (new QHBoxLayout(this))->addWidget(column);
    setLoading(false);
}

void StartPage::setRecentFiles(const QStringList& paths)
{
    constexpr int mostRows = 6;
    m_recent->clear();
    for (const QString& path : paths) {
        const QFileInfo file(path);
        const QString folder = QDir::toNativeSeparators(file.path());
        auto* item = new QListWidgetItem(printable(u"%1   —   %2"_s.arg(file.fileName(), folder)), m_recent);
        item->setData(Qt::UserRole, path);
        item->setToolTip(plainTooltip(printable(path)));
        item->setSizeHint({0, fontMetrics().height() + 8});
    }
    m_recent->setFixedHeight((std::min(m_recent->count(), mostRows) * (fontMetrics().height() + 8)) + 4);
    m_recent->setHidden(paths.isEmpty());
    m_recentTitle->setHidden(paths.isEmpty());
}

void StartPage::setLoading(bool isLoading)
{
    m_choices->setHidden(isLoading);
    m_progress->setVisible(isLoading);
}

void StartPage::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setPen(QPen(ChartColors::of(palette()).axis, 1, Qt::DashLine));
    painter.drawRect(rect().adjusted(20, 20, -21, -21));
}

QWidget* StartPage::newChoices()
{
    auto* buttons = new QHBoxLayout;
    const auto addButton = [this, buttons](const QString& name, const QString& text, void (StartPage::*request)()) {
        auto* button = new QPushButton(text, this);
        button->setObjectName(name);
        button->setAutoDefault(true);
        button->setMinimumHeight(fontMetrics().height() * 2);
        connect(button, &QPushButton::clicked, this, request);
        buttons->addWidget(button);
        return button;
    };
    setFocusProxy(addButton(u"startOpen"_s, u"&Open Recordings…"_s, &StartPage::openRequested));
    addButton(u"startFolder"_s, u"Open a Fol&der…"_s, &StartPage::folderRequested);
    addButton(u"startExample"_s, u"Open the E&xample"_s, &StartPage::exampleRequested)
        ->setToolTip(u"Four GPUs. The sensor values are simulated."_s);

    m_recentTitle->setBuddy(m_recent);
    m_recent->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(m_recent, &QListWidget::itemActivated, this,
            [this](const QListWidgetItem* item) { emit recentRequested(item->data(Qt::UserRole).toString()); });

    auto* choices = new QWidget(this);
    auto* layout = new QVBoxLayout(choices);
    layout->addLayout(buttons);
    layout->addWidget(centredLabel(u"or drop files here; several are compared."_s, QPalette::PlaceholderText));
    QLabel* inputs =
        centredLabel(inputNames().replaceInStrings(u" "_s, u"\u00a0"_s).join(u" · "_s), QPalette::PlaceholderText);
    inputs->setWordWrap(true);
    layout->addWidget(inputs);
    layout->addSpacing(12);
    layout->addWidget(m_recentTitle);
    layout->addWidget(m_recent);
    return choices;
}

} // namespace hws
