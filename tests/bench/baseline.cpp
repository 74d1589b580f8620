// What the reader is measured against, each on one thread:
//   bench-baseline yaml FILE      parses the file with plain yaml-cpp
//   bench-baseline floors FILE    prints the milliseconds for reading its bytes, and for converting its numbers alone

#include <yaml-cpp/yaml.h>

#include <charconv>
#include <chrono>
#include <fstream>
#include <iostream>

namespace {

using Clock = std::chrono::steady_clock;
using Milliseconds = std::chrono::duration<double, std::milli>;

/// Every item of a flow list that starts like a number. One that the block's end cuts is missed or cut short.
void findNumbers(std::string_view block, std::vector<const char*>& starts)
{
    starts.clear();
    for (size_t i = 2; i < block.size(); ++i) {
        if (block[i] >= '0' && block[i] <= '9' && (block[i - 1] == '[' || block[i - 2] == ','))
            starts.push_back(&block[i]);
    }
}

void printFloors(std::ifstream& file)
{
    std::vector<char> block(size_t{1} << 20);
    std::vector<const char*> starts;
    Milliseconds reading{};
    Milliseconds converting{};
    size_t count = 0;
    double sum = 0;
    while (file) {
        auto start = Clock::now();
        const auto size = static_cast<size_t>(file.read(block.data(), std::ssize(block)).gcount());
        reading += Clock::now() - start;

        findNumbers({block.data(), size}, starts);
        count += starts.size();

        start = Clock::now();
        for (const char* number : starts) {
            double value = 0;
            std::from_chars(number, block.data() + size, value);
            sum += value;
        }
        converting += Clock::now() - start;
    }
    // The sum is printed so that the compiler has to keep the conversions.
    std::cout << "read_ms " << reading.count() << "\nconvert_ms " << converting.count() << "\nnumbers " << count
              << "\nsum " << sum << '\n';
}

} // namespace

int main(int argc, char** argv)
try {
    const std::string_view mode = argc == 3 ? argv[1] : "";
    if (mode != "yaml" && mode != "floors")
        throw std::invalid_argument("Usage: bench-baseline yaml|floors FILE");
    std::ifstream file(argv[2], std::ios::binary);
    if (!file)
        throw std::runtime_error(std::string("Cannot read ") + argv[2]);

    if (mode == "yaml")
        std::cout << "documents " << YAML::LoadAll(file).size() << '\n';
    else
        printFloors(file);
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
