#include "core/model/column.h"
#include "core/model/text.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>
#include <QTest>

#include <bit>
#include <charconv>
#include <cmath>

namespace hws::test {
namespace {

/// Stretches of each kind of number that recordings hold, and of some that they should not.
Values mixedValues(QRandomGenerator& random)
{
    const Values odd{-0.0,   std::nan(""), -std::nan(""), 1e308,    -1.7976931348623157e308,
                     5e-324, INFINITY,     0x1p53,        0.1 + 0.2};
    Values values;
    for (int stretches = random.bounded(1, 4); stretches > 0; --stretches) {
        const int kind = random.bounded(6);
        const double divisor = std::pow(10, random.bounded(13));
        const qint64 spread = qint64{1} << random.bounded(54);
        const qint64 base = random.bounded(-spread, spread);
        const int oddEvery = random.bounded(2) == 0 ? 0 : random.bounded(1, 2000);
        const double oddValue = odd[random.bounded(int(odd.size()))];
        for (int index = 0, count = random.bounded(1, 3000); index < count; ++index) {
            const std::array kinds{double(base) / divisor,
                                   double(base + random.bounded(spread)) / divisor,
                                   double(base + (qint64{index} * 1000) + random.bounded(3)) / divisor,
                                   random.bounded(1 << 20) * 4096.0 / 0x1p30,
                                   random.generateDouble() * divisor,
                                   std::bit_cast<double>(random.generate64())};
            values.push_back(oddEvery > 0 && random.bounded(oddEvery) == 0 ? oddValue : kinds[kind]);
        }
    }
    return values;
}

std::vector<quint64> bitsOf(std::span<const double> values)
{
    std::vector<quint64> bits(values.size());
    std::ranges::transform(values, bits.begin(), [](double value) { return std::bit_cast<quint64>(value); });
    return bits;
}

} // namespace

class ColumnTest : public QObject
{
    Q_OBJECT

private slots:
    void everyWayOfReadingGivesTheSameBits()
    {
        QRandomGenerator random(1);
        for (int round = 0; round < 600; ++round) {
            const Values values = mixedValues(random);
            const auto split = size_t(random.bounded(int(values.size())));
            const Column column = Column(std::span(values).first(split)).appended(std::span(values).subspan(split));
            QCOMPARE(bitsOf(column.decoded()), bitsOf(values));
            QCOMPARE(bitsOf(Values(column.begin(), column.end())), bitsOf(values));
            QCOMPARE(bitsOf(column.decoded(split, values.size())), bitsOf(std::span(values).subspan(split)));
            const Column::Window window(column);
            for (size_t index = 0; index < values.size(); index += 7)
                QCOMPARE(std::bit_cast<quint64>(window[index]), std::bit_cast<quint64>(values[index]));
        }
    }

    void dividingGivesWhatEachValueWould()
    {
        QRandomGenerator random(5);
        for (int round = 0; round < 300; ++round) {
            Values values = mixedValues(random);
            const double divisor = std::array{1e3, 1e9, 0x1p10, 0x1p30}[random.bounded(4)];
            const Column divided = Column(values).dividedBy(divisor);
            for (double& value : values)
                value /= divisor;
            QCOMPARE(bitsOf(divided.decoded()), bitsOf(values));
            QCOMPARE(bitsOf(Values{divided.front(), divided.back()}), bitsOf(Values{values.front(), values.back()}));
            QVERIFY(divided.extremes() == Column(values).extremes());
        }
    }

    void chunksKnowTheirExtremesAndGaps()
    {
        QRandomGenerator random(2);
        for (int round = 0; round < 300; ++round) {
            Values values = mixedValues(random);
            const Column column(values);
            QCOMPARE(column.hasGaps(), std::erase_if(values, [](double value) { return std::isnan(value); }) > 0);
            QCOMPARE(column.extremes().has_value(), !values.empty());
            if (const auto places = column.placesOfExtremes(0, column.size())) {
                const auto [low, high] = std::ranges::minmax(values);
                QVERIFY(column.extremes() == Range({low, high}));
                QVERIFY(column[places->first] == low && column[places->second] == high);
            }
        }
    }

    void readingsTakeLittleRoomAndAreShared()
    {
        Values watts;
        for (int index = 0; index < 2048; ++index)
            watts.push_back(index % 100 == 0 ? std::nan("") : (30'000 + (index * 7919 % 256)) / 100.0);
        const Column column(watts);
        QCOMPARE(column.chunks()[0].form(), Chunk::Form::Scaled);
        QCOMPARE(column.chunks()[0].codes(0).size(), Chunk::frameLength);
        QVERIFY(column.appended(watts).chunks()[1].codes(0).data() == column.chunks()[1].codes(0).data());
        QCOMPARE(Column(Values(5, 0.1 + 0.2)).chunks()[0].form(), Chunk::Form::Constant);
    }

    void exactNumbersAreTheShortestThatReadBack()
    {
        QRandomGenerator random(3);
        for (int round = 0; round < 60; ++round) {
            for (const double value : mixedValues(random)) {
                if (!std::isfinite(value))
                    continue;
                std::array<char, longestExactNumber> text{};
                const char* end = writeExactNumber(text.data(), value);
                double read = 0;
                std::from_chars(text.data(), end, read);
                QVERIFY2(read == value, text.data());
            }
        }
        QCOMPARE(exactNumber(299.95), u"299.95");
        QCOMPARE(exactNumber(-0.001), u"-0.001");
        QCOMPARE(exactNumber(0.1 + 0.2), u"0.30000000000000004");
    }
};

HWS_TEST_SUITE(ColumnTest)

} // namespace hws::test

#include "column_test.moc"
