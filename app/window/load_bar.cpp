#include "app/window/load_bar.h"

#include "app/window/loader.h"
#include "widgets/common/plain_text.h"

#include <QBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

namespace hws {

LoadBar::LoadBar(Loader& loader, QWidget* parent)
    : QWidget(parent)
    , m_loader(loader)
    , m_title(plainLabel({}, this))
    , m_bar(new QProgressBar(this))
{
    m_title->setMaximumWidth(320);
    m_bar->setMinimumWidth(160);
    auto* stop = new QPushButton(u"&Stop"_s, this);
    stop->setObjectName(u"stop"_s);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_title);
    layout->addWidget(m_bar, 1);
    layout->addWidget(stop);

    m_poll.setInterval(100);
    connect(stop, &QPushButton::clicked, &loader, &Loader::stop);
    connect(&m_poll, &QTimer::timeout, this, &LoadBar::showProgress);
    connect(&loader, &Loader::stateChanged, this, &LoadBar::showProgress);
}

void LoadBar::showProgress()
{
    const LoadJob* job = m_loader.job();
    if (!job) {
        m_poll.stop();
        return;
    }
    m_poll.start();
    m_title->setText(job->title);
    const qint64 total = job->progress->bytesTotal;
    m_bar->setValue(total > 0 ? static_cast<int>(std::min<qint64>(100, 100 * job->progress->bytesRead / total)) : 0);
}

} // namespace hws
