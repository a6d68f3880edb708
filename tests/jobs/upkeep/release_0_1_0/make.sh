#!/usr/bin/env bash
# How backup.gz and answers.json were made: by Storyline 0.1.0, in an empty data folder, after
#     storyline ingest storyline/sample --collection sample
# They stand for what users of that release have, so never make them again with a later one.
set -euo pipefail
cd "$(dirname "$0")"

storyline ingest front-pages.csv --collection pages

# The two Herring Girl chains become one, and a clinic's closing joins the measles outbreak.
storyline merge ce80e1de92508f cbf545b8d73f53
storyline move https://valleycourier.example/health/2024/05/06/dunhallow-clinic-to-close-on-saturdays-for-want c17a19af0d2971
storyline detach https://averlundtimes.example/news/2024/05/06/what-we-know-about-the-corvina-star-and

storyline curate rename "St Brannock" "St Brannock's Hospital"
storyline curate merge "Gregor Halvard" "Halvard Shipping"
storyline curate hide "Marrowby"

storyline topic save Measles measles vaccine --collection sample
storyline dossier save Bridge "entity:Corvina Star" --exclude search:oil --collection sample
storyline follow "entity:Norvik Bank" --collection sample
storyline follow topic:Measles --collection sample
storyline follow chain:c853b05bbad21a --collection sample

storyline backup backup.gz
storyline query "$(cat questions.graphql)" > answers.json
