#include "app/window/log_questions.h"

#include "app/window/preferences.h"
#include "core/workspace/opening/join_offer.h"
#include "views/log_dialog.h"
#include "views/session/session.h"
#include "widgets/common/banner.h"
#include "widgets/common/file_dialogs.h"

#include <QAction>
#include <QFileInfo>
#include <QInputDialog>

namespace hws {

LogQuestions::LogQuestions(Session& session, Loader& loader, QWidget& window)
    : m_session(session)
    , m_loader(loader)
    , m_window(window)
    , m_joinOffer(new Banner(Banner::Tone::Notice, &window))
{
    auto* join = new QAction(this);
    auto* compare = new QAction(this);
    m_joinOffer->setObjectName(u"joinOffer"_s);
    m_joinOffer->addButton(u"Compare"_s, compare);
    m_joinOffer->addButton(u"Make One Run"_s, join);
    connect(compare, &QAction::triggered, m_joinOffer, &QWidget::hide);
    connect(join, &QAction::triggered, this, [this] {
        m_joinOffer->hide();
        m_loader.enqueue([this] {
            return startJoining(simultaneousRuns(m_session.workspace()), m_session.workspace().loadOptions);
        });
    });
    connect(&session, &Session::phaseRulesRequested, this, &LogQuestions::setPhaseRules);
    connect(&loader, &Loader::leftOpen, this, &LogQuestions::take);
    connect(&session, &Session::changed, this, [this](Changes changes) {
        if (changes & Change::Runs)
            offerJoin();
    });
}

void LogQuestions::askAboutOpenLog()
{
    const std::vector<Source> sources = m_session.workspace().sources();
    QStringList names;
    for (const Source& source : sources)
        names << source.path;
    choose(u"&Log:"_s, names, [this, sources](size_t index) {
        m_loader.enqueue([source = sources[index]] { return startPreviewing({source}); });
    });
}

void LogQuestions::askForEvents()
{
    askForFile(&m_window, u"Add Events or a Job's Log"_s,
               u"Logs, traces and rows of time,name (*.csv *.txt *.log *.out *.err *.json *.gz);;All files (*)"_s,
               [this](const QString& path) { addEvents(path); });
}

void LogQuestions::take(const OpenQuestions& questions)
{
    const bool isAsking = !m_waiting.empty();
    m_waiting.insert(m_waiting.end(), questions.logs.begin(), questions.logs.end());
    if (!isAsking)
        askNext();
    for (const QString& path : questions.eventFiles)
        addEvents(path);
}

void LogQuestions::askNext()
{
    if (m_waiting.empty())
        return;
    auto* dialog = new LogDialog(m_waiting.front(), &m_window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::finished, this, [this, dialog](int result) {
        if (result == QDialog::Accepted)
            answer(m_waiting.front(), dialog->options(), dialog->isForHeader());
        m_waiting.pop_front();
        askNext();
    });
    dialog->open();
}

void LogQuestions::answer(const LogQuestion& question, const LogOptions& options, bool isForHeader)
{
    const QString signature = question.header.signature();
    if (isForHeader)
        preferences::setLogAnswer(signature, options);
    m_loader.enqueue([this, question, options, isForHeader] {
        const Workspace& workspace = m_session.workspace();
        std::vector<Source> sources = workspace.sources();
        if (std::ranges::find(sources, question.source.path, &Source::path) == sources.end())
            sources.push_back(question.source);
        return startRereading([=] { return withAnswer(sources, question, options, isForHeader); },
                              workspace.loadOptions);
    });
}

void LogQuestions::addEvents(const QString& path)
{
    const std::vector<OpenRun> runs = m_session.workspace().runs;
    if (runs.empty()) {
        emit m_session.failed(locatedMessage(path, 0, u"these are events; open their recording first"_s));
        return;
    }
    QStringList labels;
    for (const OpenRun& open : runs)
        labels << open.label;
    choose(u"&Run that the events belong to:"_s, labels, [this, runs, path](size_t index) {
        std::vector<Source> sources = runs[index].run->sources;
        for (Source& source : sources) {
            if (std::ranges::count(source.log.eventFiles, path, &EventFile::path) == 0)
                source.log.eventFiles.push_back({path});
        }
        m_loader.enqueue([this, sources] {
            return startRereading([sources] { return sources; }, m_session.workspace().loadOptions);
        });
    });
}

void LogQuestions::setPhaseRules(const QStringList& rules)
{
    m_loader.enqueue([this, rules] {
        std::vector<Source> sources;
        for (const OpenRun& open : m_session.workspace().runs) {
            const bool isListed = std::ranges::count(sources, open.run->sources.front().path, &Source::path) > 0;
            if (open.run->programLog && !isListed)
                std::ranges::copy(open.run->sources, std::back_inserter(sources));
        }
        for (Source& source : sources)
            source.log.phaseRules = rules;
        return startRereading([sources] { return sources; }, m_session.workspace().loadOptions);
    });
}

void LogQuestions::offerJoin()
{
    const Workspace& workspace = m_session.workspace();
    const std::vector<const OpenRun*> parts = simultaneousRuns(workspace);
    const auto latest = workspace.runs.empty()
                            ? std::nullopt
                            : std::optional(std::pair(workspace.runs.back().id, workspace.runs.back().run->label));
    const bool isNew = std::exchange(m_latestRun, latest) != latest;
    QStringList labels;
    for (const OpenRun* part : parts)
        labels << printable(part->label);
    if (parts.empty())
        m_joinOffer->hide();
    else if (isNew || !m_joinOffer->isHidden())
        m_joinOffer->showMessage(u"%1 %2 recorded at the same time as %3."_s.arg(
            listText(labels.mid(1), 3), parts.size() > 2 ? u"were"_s : u"was"_s, labels.first()));
}

void LogQuestions::choose(const QString& prompt, const QStringList& names, const std::function<void(size_t)>& chosen)
{
    if (names.size() == 1)
        return chosen(0);
    QStringList items;
    for (const QString& name : names)
        items << u"%1. %2"_s.arg(QString::number(items.size() + 1), printable(name));
    auto* dialog = new QInputDialog(&m_window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setLabelText(prompt);
    dialog->setComboBoxItems(items);
    dialog->setTextValue(items.last());
    connect(dialog, &QInputDialog::textValueSelected, this,
            [items, chosen](const QString& item) { chosen(size_t(items.indexOf(item))); });
    dialog->open();
}

} // namespace hws
