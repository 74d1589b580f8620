// report-oracle TOPIC QUESTION prints core's answers as a JSON array. The question is a JSON object. The page works the
// same things out from what its reader does, and its tests hold it to these answers.

#include "tests/browser/oracle/answers.h"

#include <QCoreApplication>
#include <QJsonDocument>

#include <iostream>
#include <map>

using namespace hws;
using namespace hws::oracle;

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    const QStringList arguments = QCoreApplication::arguments();
    const std::map<QString, void (*)(JsonWriter&, const Question&)> topics{
        {u"charts"_s, answerCharts},   {u"numbers"_s, answerNumbers},
        {u"names"_s, answerNames},     {u"colors"_s, answerColors},
        {u"imports"_s, answerImports}, {u"sections"_s, answerSections},
        {u"ticks"_s, answerTicks},     {u"searches"_s, answerSearches},
        {u"rows"_s, answerRows},       {u"measurements"_s, answerMeasurements}};

    Question question{.fields = QJsonDocument::fromJson(arguments.value(2).toUtf8()).object()};
    const QStringList files = question.fields.value(u"files").toVariant().toStringList();
    question.workspace.addRuns(withSummaries(loadPaths(files).runs));
    question.catalog = buildCatalog(question.workspace);

    JsonWriter json(JsonWriter::Style::Compact);
    topics.at(arguments.value(1))(json.beginArray(), question);
    std::cout << json.endArray().take().toStdString();
}
