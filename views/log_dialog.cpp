#include "views/log_dialog.h"

#include "core/readers/units.h"
#include "widgets/common/plain_text.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QHeaderView>
#include <QLabel>
#include <QTableWidget>
#include <QTimeZone>

namespace hws {
namespace {

enum ColumnUse { AsFound, AsTime, AsDevice, AsPower, AsEnergy };

constexpr int useRole = Qt::UserRole;
constexpr int unitRole = Qt::UserRole + 1;

void addUse(QComboBox& box, const QString& text, ColumnUse use, const QString& unit = {})
{
    box.addItem(unit.isEmpty() ? text : u"%1 in %2"_s.arg(text, unit), use);
    box.setItemData(box.count() - 1, unit, unitRole);
}

/// A column that states its unit can be only that.
void addUsesOfNumbers(QComboBox& box, const Field& field, const QString& text, ColumnUse use, const QStringList& units)
{
    const QString stated = unitOfField(field);
    if (unitScale(stated, units.first()))
        return addUse(box, text, use, unitSymbol(stated));
    for (const QString& unit : isKnownUnit(field.unit) ? QStringList() : units)
        addUse(box, text, use, unit);
}

QString foundUseText(const Field& field)
{
    if (field.use == Field::Use::Time || field.use == Field::Use::Date)
        return u"Time (as found)"_s;
    return field.use == Field::Use::Key ? u"Device (as found)"_s : u"As found"_s;
}

} // namespace

LogDialog::LogDialog(const LogQuestion& question, QWidget* parent)
    : QDialog(parent)
    , m_header(question.header)
    , m_interval(new QDoubleSpinBox(this))
    , m_zone(new QComboBox(this))
    , m_remember(new QCheckBox(u"&Remember this for logs with the same header"_s, this))
{
    const LogOptions& current = question.source.log;
    setWindowTitle(plainWindowTitle(u"How to Read "_s + printable(QFileInfo(question.source.path).fileName())));
    m_interval->setObjectName(u"interval"_s);
    m_interval->setDecimals(4);
    m_interval->setRange(0, LogOptions::intervals.high);
    m_interval->setSuffix(u" s"_s);
    m_interval->setSpecialValueText(u"Unknown"_s);
    m_interval->setValue(current.interval.value_or(0));
    m_zone->addItem(u"Not known (taken as UTC)"_s, QString());
    for (const QByteArray& zone : QTimeZone::availableTimeZoneIds())
        m_zone->addItem(QString::fromUtf8(zone), QString::fromUtf8(zone));
    if (m_zone->findData(current.timeZone) < 0)
        m_zone->addItem(current.timeZone, current.timeZone);
    m_zone->setCurrentIndex(m_zone->findData(current.timeZone));
    m_remember->setChecked(true);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel, this);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* form = new QFormLayout(this);
    form->setFieldGrowthPolicy(QFormLayout::FieldsStayAtSizeHint);
    form->addRow(plainLabel(
        question.reason.isEmpty() ? u"Say what a column is where it was not found rightly."_s : question.reason, this));
    form->addRow(newPreview(current));
    form->addRow(u"&Interval between samples:"_s, m_interval);
    form->addRow(u"Time &zone of the stamps:"_s, m_zone);
    form->setRowVisible(m_interval, !m_header.firstStamp);
    form->setRowVisible(m_zone, m_header.firstStamp && m_header.firstStamp->kind != Stamp::Kind::Elapsed);
    form->addRow(m_remember);
    form->addRow(buttons);
    resize(fontMetrics().height() * 48, fontMetrics().height() * 25);
}

LogOptions LogDialog::options() const
{
    LogOptions options{.interval = m_interval->value() > 0 ? std::optional(m_interval->value()) : std::nullopt,
                       .timeZone = m_zone->currentData().toString()};
    options.isZoneCertain = !options.timeZone.isEmpty();
    for (size_t field = 0; field < m_uses.size(); ++field) {
        const QString& heading = m_header.fields[field].heading;
        const bool isUnique = std::ranges::count(m_header.fields, heading, &Field::heading) == 1;
        const QString unit = m_uses[field]->currentData(unitRole).toString();
        const QString name =
            (isUnique ? heading : QString::number(field + 1)) + (unit.isEmpty() ? QString() : u':' + unit);
        const int use = m_uses[field]->currentData(useRole).toInt();
        if (use == AsTime || use == AsDevice)
            (use == AsTime ? options.timeColumn : options.deviceColumn) = name;
        else if (use != AsFound)
            (use == AsPower ? options.powerColumns : options.energyColumns) << name;
    }
    return options;
}

bool LogDialog::isForHeader() const
{
    return m_remember->isChecked();
}

QTableWidget* LogDialog::newPreview(const LogOptions& current)
{
    constexpr size_t mostRows = 8;
    constexpr size_t mostFields = 500;
    const size_t rows = std::min(m_header.sample.size(), mostRows);
    const size_t fields = std::min({m_header.fields.size(), m_header.cellCount, mostFields});
    auto* table = new QTableWidget(int(rows) + 1, int(fields), this);
    table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table->setSelectionMode(QAbstractItemView::NoSelection);
    table->setTabKeyNavigation(false);
    table->verticalHeader()->hide();
    for (size_t field = 0; field < fields; ++field) {
        table->setHorizontalHeaderItem(int(field), new QTableWidgetItem(printable(m_header.fields[field].heading)));
        table->setCellWidget(0, int(field), m_uses.emplace_back(newUseBox(field, current)));
        for (size_t row = 0; row < rows; ++row)
            table->setItem(int(row) + 1, int(field),
                           new QTableWidgetItem(printable(cellText(m_header.sample[row][field]))));
    }
    table->resizeColumnsToContents();
    return table;
}

QComboBox* LogDialog::newUseBox(size_t field, const LogOptions& current)
{
    const Field& column = m_header.fields[field];
    auto* box = new QComboBox(this);
    box->setObjectName(u"use%1"_s.arg(field + 1));
    box->setAccessibleName(column.heading);
    addUse(*box, foundUseText(column), AsFound);
    if (column.holdsNumbers) {
        addUsesOfNumbers(*box, column, u"Power"_s, AsPower, {u"W"_s, u"mW"_s, u"µW"_s, u"kW"_s});
        addUsesOfNumbers(*box, column, u"Energy"_s, AsEnergy, {u"J"_s, u"mJ"_s, u"µJ"_s, u"Wh"_s, u"kWh"_s});
        addUsesOfNumbers(*box, column, u"Time"_s, AsTime, {u"s"_s, u"ms"_s, u"µs"_s, u"ns"_s, u"min"_s});
    } else {
        addUse(*box, u"Time"_s, AsTime);
    }
    addUse(*box, u"Device"_s, AsDevice);

    const auto select = [&](ColumnUse use, const QStringList& names) {
        for (const QString& name : names) {
            const std::optional<NamedField> named = findNamedField(m_header.fields, name);
            for (int item = box->count() - 1; named && named->index == field && item > 0; --item) {
                if (box->itemData(item, useRole) == use &&
                    (named->unit.isEmpty() || box->itemData(item, unitRole) == unitSymbol(named->unit)))
                    box->setCurrentIndex(item);
            }
        }
    };
    select(AsTime, {current.timeColumn});
    select(AsDevice, {current.deviceColumn});
    select(AsPower, current.powerColumns);
    select(AsEnergy, current.energyColumns);

    // There is one time and one device.
    connect(box, &QComboBox::currentIndexChanged, this, [this, box] {
        const int use = box->currentData(useRole).toInt();
        for (QComboBox* other : m_uses) {
            if (other != box && (use == AsTime || use == AsDevice) && other->currentData(useRole) == use)
                other->setCurrentIndex(0);
        }
    });
    return box;
}

} // namespace hws
