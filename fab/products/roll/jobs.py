"""What the app offers of simulated rolls."""

from fab.products.app_job import plain_job
from fab.products.roll import PRODUCT

JOBS = (plain_job(PRODUCT, "Roll a die in the computer"),)
